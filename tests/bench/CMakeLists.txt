# Each bench_NAME.c is a program. So is each rival_NAME.c, with the rivals' side in rival_NAME.cpp.
# All are compiled, so that they are linted and cannot rot, but only `bench` links them.
add_library(bench_timing OBJECT bench.c)
add_custom_target(bench)

if(BROADSIDE_RIVALS)
  enable_language(CXX)
  pkg_check_modules(GEOM REQUIRED IMPORTED_TARGET 2geom)
  find_package(CGAL REQUIRED)
endif()

file(GLOB sources CONFIGURE_DEPENDS bench_*.c rival_*.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  if(name MATCHES "^bench_(battle|frames|islands)$")
    set(layer broadside_app)
  else()
    set(layer broadside_io)
  endif()
  add_library(${name}_code OBJECT ${source})
  target_link_libraries(${name}_code PUBLIC ${layer} PkgConfig::JANSSON)
  if(name MATCHES ^bench_ OR BROADSIDE_RIVALS)
    add_executable(${name} EXCLUDE_FROM_ALL)
    target_link_libraries(${name} PRIVATE ${name}_code bench_timing test_support)
    add_dependencies(bench ${name})
  endif()
  if(name MATCHES ^rival_ AND BROADSIDE_RIVALS)
    target_sources(${name} PRIVATE ${name}.cpp)
    target_compile_features(${name} PRIVATE cxx_std_17)
    target_link_libraries(${name} PRIVATE PkgConfig::GEOM CGAL::CGAL)
  endif()
endforeach()

# rival_fleet also runs keel 1.2, built from git as today's is built, and today's under Mono.
target_compile_definitions(rival_fleet_code PRIVATE BUILT="${CMAKE_CURRENT_BINARY_DIR}")
if(BROADSIDE_RIVALS)
  find_path(DETOUR_HEADER_FOLDER DetourCrowd.h PATH_SUFFIXES recastnavigation)
  target_include_directories(rival_fleet SYSTEM PRIVATE ${DETOUR_HEADER_FOLDER})
  target_link_libraries(rival_fleet PRIVATE DetourCrowd Detour ${CMAKE_DL_LIBS})

  execute_process(COMMAND git -C ${PROJECT_SOURCE_DIR} archive 8778f7d src/keel
                  COMMAND tar -xC ${CMAKE_CURRENT_BINARY_DIR} ERROR_QUIET)
  file(GLOB released_sources ${CMAKE_CURRENT_BINARY_DIR}/src/keel/*/*.c)
  if(released_sources)
    add_library(released_keel MODULE EXCLUDE_FROM_ALL ${released_sources})
    target_include_directories(released_keel BEFORE PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/src/keel/include)
    target_compile_definitions(released_keel PRIVATE KEEL_SHARED)
    set_target_properties(released_keel PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden)
    target_link_libraries(released_keel PRIVATE m)
    add_dependencies(rival_fleet released_keel)
  endif()

  set(csharp ${CMAKE_CURRENT_SOURCE_DIR}/FleetSteps.cs ${PROJECT_SOURCE_DIR}/src/keel/csharp/Keel.cs)
  add_custom_target(fleet_steps COMMAND mcs -optimize+ -warnaserror -out:FleetSteps.exe ${csharp}
                                COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:keel_shared> libkeel.so
                                DEPENDS keel_shared VERBATIM)
  add_dependencies(rival_fleet fleet_steps)
endif()
