include(embed.cmake)

add_library(broadside_view STATIC
  atlas.c canvas.c director.c display.c draw_crowd.c draw_fire.c draw_handles.c draw_markers.c
  draw_route.c draw_sailing.c draw_salvos.c draw_ship.c draw_stroke.c draw_water.c labels.c lens.c
  overlays.c pen.c picture.c raster.c text.c world.c ${embedded_source})
target_include_directories(broadside_view PUBLIC .)
target_link_libraries(broadside_view PUBLIC broadside_sim PkgConfig::SDL)
