add_layer(app PUBLIC broadside_ui PRIVATE PkgConfig::JANSSON)
target_compile_definitions(broadside_app PRIVATE BROADSIDE_VERSION="${PROJECT_VERSION}")

add_executable(broadside ../main.c)
target_link_libraries(broadside PRIVATE broadside_app)
set_target_properties(broadside PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(GNUInstallDirs)
set(assets ${PROJECT_SOURCE_DIR}/assets)
install(TARGETS broadside)
if(NOT WIN32)
  install(FILES ${assets}/broadside.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES ${assets}/broadside.svg
          DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()
install(DIRECTORY ${assets}/ DESTINATION ${CMAKE_INSTALL_DATADIR}/broadside/examples
        FILES_MATCHING PATTERN "*.json")
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
