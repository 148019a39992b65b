include(embed.cmake)

add_layer(view PUBLIC broadside_check PkgConfig::SDL)
target_sources(broadside_view PRIVATE ${embedded_source})
