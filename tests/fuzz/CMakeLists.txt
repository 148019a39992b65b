add_library(fuzz_target OBJECT fuzz_scene.c)
target_link_libraries(fuzz_target PUBLIC broadside_io broadside_view)

if(BROADSIDE_FUZZ)
  add_executable(fuzz_scene)
  target_link_libraries(fuzz_scene PRIVATE fuzz_target)
  target_link_options(fuzz_scene PRIVATE -fsanitize=fuzzer)
endif()
