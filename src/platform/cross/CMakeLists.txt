# A project of its own: the libraries that Broadside needs, static and cut down to what it uses,
# for a system that Debian has no packages for. build.sh runs it.
cmake_minimum_required(VERSION 3.16)
project(libraries LANGUAGES C)

set(SOURCES "" CACHE PATH "Holds each of Debian's source packages, unpacked under its name")
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
add_compile_options(-w)

# Installs a library and its headers, and describes it to pkg-config under the target's name.
function(offer target version)
  cmake_parse_arguments(PARSE_ARGV 2 "" "" "NAME;LIBS" "HEADERS")
  if(NOT _NAME)
    set(_NAME ${target})
  endif()
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${_NAME} EXCLUDE_FROM_ALL OFF)
  install(FILES $<TARGET_FILE:${target}> DESTINATION lib)
  install(FILES ${_HEADERS} DESTINATION include)
  file(WRITE ${CMAKE_BINARY_DIR}/pkgconfig/${_NAME}.pc
       "Name: ${_NAME}\nDescription: ${_NAME}\nVersion: ${version}\n"
       "Cflags: -I${CMAKE_INSTALL_PREFIX}/include\n"
       "Libs: -L${CMAKE_INSTALL_PREFIX}/lib -l${_NAME} ${_LIBS}\n")
endfunction()
install(DIRECTORY ${CMAKE_BINARY_DIR}/pkgconfig DESTINATION lib)

# Sets `source` and `version`.
macro(use package)
  set(source ${SOURCES}/${package})
  file(STRINGS ${source}/debian/changelog heading LIMIT_COUNT 1)
  string(REGEX MATCH "[0-9]+\\.[0-9.]+" version "${heading}")
endmacro()

if(NOT EMSCRIPTEN)
  use(cmocka)
  add_library(cmocka STATIC ${source}/src/cmocka.c)
  target_include_directories(cmocka PRIVATE ${source}/include)
  target_compile_definitions(cmocka PRIVATE HAVE_SIGNAL_H HAVE_INTTYPES_H HAVE_STRINGS_H)
  offer(cmocka ${version} HEADERS ${source}/include/cmocka.h)
endif()

if(WIN32 OR EMSCRIPTEN)
  include(sdl.cmake)

  use(jansson)
  set(JANSSON_BUILD_DOCS OFF)
  set(JANSSON_EXAMPLES OFF)
  set(JANSSON_WITHOUT_TESTS ON)
  add_subdirectory(${source} jansson EXCLUDE_FROM_ALL)
  offer(jansson ${version} HEADERS ${source}/src/jansson.h
        ${CMAKE_BINARY_DIR}/jansson/include/jansson_config.h)

  use(libcsv)
  add_library(csv STATIC ${source}/libcsv.c)
  offer(csv ${version} HEADERS ${source}/csv.h)
endif()
