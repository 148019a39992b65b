# What makes the program a site: how it is linked, and the page round it.
set(bridge ${CMAKE_CURRENT_LIST_DIR}/bridge.js)
target_link_options(
  broadside PRIVATE "SHELL:--js-library \"${bridge}\"" -sENVIRONMENT=web
  -sMODULARIZE -sEXPORT_NAME=createProgram -sINVOKE_RUN=0
  -sEXPORTED_RUNTIME_METHODS=FS,callMain,ccall
  # A page opened from a disk may not fetch, so the WebAssembly goes inside the script.
  -sSINGLE_FILE
  # As much stack as on Linux.
  -sTOTAL_STACK=8MB -sINITIAL_MEMORY=32MB -sALLOW_MEMORY_GROWTH)
set_property(TARGET broadside APPEND PROPERTY LINK_DEPENDS ${bridge})

install(FILES $<TARGET_FILE:broadside> ${PROJECT_SOURCE_DIR}/assets/broadside.svg
        DESTINATION . COMPONENT site)
install(DIRECTORY ${CMAKE_CURRENT_LIST_DIR}/site/ DESTINATION . COMPONENT site)
install(CODE "
  execute_process(COMMAND bash \"${CMAKE_CURRENT_LIST_DIR}/manual/make.sh\"
                          \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/manual\" RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR \"The manual's pages could not be made. They need pandoc.\")
  endif()" COMPONENT site)
