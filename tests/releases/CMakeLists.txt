# Each folder is a release: what it saved and reported, and a program written against its headers.
# Nothing in one changes afterwards, so none is formatted or linted. unit/command_releases.c runs
# the scenes and logs, unit/app_releases.c the unsaved copy, and heavy/ the link and Keel.cs.
set_property(DIRECTORY PROPERTY INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/tests/support)

find_path(CGLM_HEADER_FOLDER cglm/struct.h)

foreach(release b3311f4 35c9d39)
  # As source, on today's headers.
  add_executable(release_${release}_source ${release}/calls.c ${release}/layouts.c)
  target_link_libraries(release_${release}_source PRIVATE keel)

  # As it was compiled then. keel 1.1's headers hold all of 1.0's, and need cglm.
  add_executable(release_${release}_binary ${release}/calls.c)
  target_include_directories(release_${release}_binary BEFORE PRIVATE 35c9d39/include)
  target_include_directories(release_${release}_binary SYSTEM PRIVATE ${CGLM_HEADER_FOLDER})
  target_link_libraries(release_${release}_binary PRIVATE keel_shared)

  foreach(test release_${release}_source release_${release}_binary)
    set_target_properties(${test} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    add_test(NAME ${test} COMMAND ${test})
  endforeach()
endforeach()

# A program that it exported, and the one on its library page.
foreach(program squadron page)
  set(test release_8778f7d_${program})
  set(stem ${CMAKE_CURRENT_SOURCE_DIR}/8778f7d/programs/${program})
  add_executable(${test} ${stem}.c 8778f7d/layouts.c)
  target_link_libraries(${test} PRIVATE keel)
  set_target_properties(${test} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  set(run ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${test}>)
  add_test(NAME ${test} COMMAND ${CMAKE_COMMAND} "-DRUN=${run}" -DEXPECTED=${stem}.txt
                                -P ${CMAKE_CURRENT_SOURCE_DIR}/prints.cmake)
endforeach()

if(BROADSIDE_APP)
  add_library(trace_match OBJECT ../support/trace_match.c)
  target_link_libraries(trace_match PUBLIC PkgConfig::JANSSON m)
  add_executable(compare_traces compare_traces.c)
  target_link_libraries(compare_traces PRIVATE trace_match)
endif()
