find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_compile_definitions(SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                        PROGRAM="${PROJECT_BINARY_DIR}/broadside")
# cmocka's header has GCC check its messages against Microsoft's printf, which has no %zu.
add_compile_options($<$<BOOL:${MINGW}>:-Wformat=0>)
include_directories(support ${PROJECT_SOURCE_DIR}/src/keel/include)

add_library(test_reference STATIC support/reference.c)
target_link_libraries(test_reference PUBLIC m)

add_library(test_support OBJECT support/allocations.c support/scratch.c)
target_link_libraries(test_support PUBLIC PkgConfig::CMOCKA test_reference)
if(WIN32)
  target_sources(test_support PRIVATE windows/scratch.c)
else()
  target_sources(test_support PRIVATE support/scratch_posix.c)
endif()
if(NOT APPLE)
  target_link_options(test_support INTERFACE -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc)
endif()

function(add_unit_test name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support ${ARGN})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

# Every unit/PREFIX_*.c is a test of its own, linked with what its prefix needs.
function(add_unit_tests prefix)
  file(GLOB sources CONFIGURE_DEPENDS unit/${prefix}_*.c)
  foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    add_unit_test(${name} ${source} ${ARGN})
  endforeach()
endfunction()

# A test's compiled code again, linked with another build of keel.
function(add_variant test variant library)
  add_unit_test(${test}_${variant} $<TARGET_OBJECTS:${test}> ${library})
  add_dependencies(${test}_${variant} ${test})
  set_target_properties(${test}_${variant} PROPERTIES LINKER_LANGUAGE C)
endfunction()

add_unit_tests(keel keel)
foreach(topic simplify route side)
  add_variant(keel_${topic} portable keel_portable)
endforeach()

# The x87 unit keeps more bits than a double has, and GNU C lets it. Sanitizers would hide that.
include(CheckCCompilerFlag)
check_c_compiler_flag(-mfpmath=387 HAS_X87)
if(HAS_X87)
  add_library(side_x87 OBJECT ${PROJECT_SOURCE_DIR}/src/keel/guns/side.c)
  target_link_libraries(side_x87 PUBLIC keel)
  target_compile_options(side_x87 PRIVATE -O2 -mfpmath=387 -fno-sanitize=all)
  set_target_properties(side_x87 PROPERTIES C_EXTENSIONS ON EXPORT_COMPILE_COMMANDS OFF)
  add_variant(keel_side x87 side_x87)
endif()

add_subdirectory(releases)

add_executable(sides heavy/sides.c)
target_link_libraries(sides PRIVATE keel)

add_test(NAME modules_samples COMMAND ${CMAKE_COMMAND} -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}
                                      -P ${CMAKE_CURRENT_SOURCE_DIR}/modules/samples.cmake)
add_test(NAME modules COMMAND ${CMAKE_COMMAND} -DSRC=${PROJECT_SOURCE_DIR}/src
                              -P ${CMAKE_CURRENT_SOURCE_DIR}/modules/check.cmake)
add_test(NAME same_bits COMMAND ${CMAKE_COMMAND} -DKEEL=${PROJECT_SOURCE_DIR}/src/keel
                                -P ${CMAKE_CURRENT_SOURCE_DIR}/modules/same_bits.cmake)

if(NOT BROADSIDE_APP)
  return()
endif()

# The Linux build's tests of the command line and the window also serve for broadside.exe.
if(WIN32)
  add_unit_test(platform_paths unit/platform_paths.c broadside_platform)
  add_unit_test(platform_folders unit/platform_folders.c broadside_platform)
  add_unit_test(platform_files unit/platform_files.c broadside_platform)
  add_unit_test(platform_windows windows/platform_windows.c broadside_platform)
  return()
endif()

add_unit_tests(answers keel PkgConfig::JANSSON)
add_subdirectory(answers)
add_unit_tests(platform broadside_platform)
add_unit_tests(sim broadside_editor)
add_unit_tests(editor broadside_editor)
add_unit_tests(io broadside_editor PkgConfig::JANSSON)
add_unit_tests(view broadside_editor broadside_view)
add_unit_tests(command trace_match PkgConfig::SDL)

add_library(test_driver OBJECT support/driver.c)
target_link_libraries(test_driver PUBLIC broadside_app PkgConfig::CMOCKA)
add_unit_tests(app test_driver PkgConfig::JANSSON)

add_test(NAME exported_programs COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/program/check.sh c
                                        $<TARGET_FILE:broadside> ${PROJECT_BINARY_DIR}/src/keel/bundle)
add_test(NAME package_fetch COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/package/check.sh fetch)

# These need Xvfb and dpkg.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  pkg_check_modules(X11 REQUIRED IMPORTED_TARGET x11)
  add_executable(window window/window.c)
  target_link_libraries(window PRIVATE test_support PkgConfig::X11)
  add_test(NAME window COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x720x24"
                               $<TARGET_FILE:window>)
  add_test(NAME package_install COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/package/check.sh install
                                        ${PROJECT_BINARY_DIR} ${sanitizers})
endif()

# A fresh build has no times to order the tests by, and these would otherwise start last.
get_property(slowest DIRECTORY PROPERTY TESTS)
list(FILTER slowest INCLUDE REGEX "^(window|package_.*|exported_programs|app_(agreement|random))$")
set_tests_properties(${slowest} PROPERTIES COST 100)

add_subdirectory(bench)
add_subdirectory(fuzz)
