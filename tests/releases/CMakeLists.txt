# Each folder is a release: scenes that it saved, its traces of them, and a program written against
# its headers. Nothing in one changes afterwards. unit/command_releases.c runs the scenes.
foreach(release b3311f4)
  add_library(release_${release}_code OBJECT ${release}/calls.c ${release}/layouts.c)
  target_link_libraries(release_${release}_code PRIVATE keel)
  foreach(library keel keel_shared)
    add_executable(release_${release}_${library})
    target_link_libraries(release_${release}_${library} PRIVATE release_${release}_code ${library})
    add_test(NAME release_${release}_${library} COMMAND release_${release}_${library})
  endforeach()
endforeach()

if(BROADSIDE_APP)
  add_library(trace_match OBJECT ../support/trace_match.c)
  target_link_libraries(trace_match PUBLIC PkgConfig::JANSSON m)
  add_executable(compare_traces compare_traces.c)
  target_link_libraries(compare_traces PRIVATE trace_match)
endif()
