add_library(broadside_io STATIC files.c json_text.c json_write.c scene_read.c scene_write.c trace.c)
target_include_directories(broadside_io PUBLIC .)
target_link_libraries(broadside_io PUBLIC broadside_sim PRIVATE PkgConfig::JANSSON)
