cmake_minimum_required(VERSION 3.16)
project(broadside VERSION 1.3.0 LANGUAGES C
        DESCRIPTION "Draw a path, sail it, and fire the correct broadside")

# Inside another project this is keel alone, with none of the settings below.
if(NOT CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  add_subdirectory(src/keel)
  return()
endif()

option(BROADSIDE_APP "Build the program, which needs SDL2 and jansson, as well as keel" ON)
option(BROADSIDE_TESTS "Build the tests and benchmarks" OFF)
option(BROADSIDE_STRICT "Treat warnings as errors" OFF)
option(BROADSIDE_SANITIZE "Build with ASan and UBSan" OFF)
option(BROADSIDE_RIVALS "Build the benchmark against lib2geom, Boost and CGAL" OFF)
option(BROADSIDE_FUZZ "Build the libFuzzer targets (clang)" OFF)
set(BROADSIDE_LIBRARIES "" CACHE PATH "In a cross build, where its static libraries are")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  set(warnings -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wvla -Wcast-qual
               -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers)
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:${warnings}>" -ffp-contract=off -fno-math-errno)
  if(BROADSIDE_STRICT)
    add_compile_options(-Werror)
  endif()
  if(BROADSIDE_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} -fno-omit-frame-pointer)
    add_link_options(${sanitizers})
  endif()
  if(BROADSIDE_FUZZ)
    # Tracing comparisons takes half of the time, mostly in UBSan's own. A dictionary has the words.
    add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
  endif()
endif()

include(src/platform/settings.cmake)

set(KEEL_INSTALL ON)
add_subdirectory(src/keel)

if(BROADSIDE_APP)
  include(src/platform/libraries.cmake)
  add_subdirectory(src)
  if(WIN32)
    include(src/platform/windows/program.cmake)
  elseif(EMSCRIPTEN)
    include(src/platform/web/program.cmake)
  endif()
endif()
include(src/platform/packages/packages.cmake)

if(BROADSIDE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
