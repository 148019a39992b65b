# The `package` target: a zip for Windows, and elsewhere a .deb. Each, like the site, carries the
# notices of the font and the libraries.
include(GNUInstallDirs)

# Sets `items`, for notices.sh.
function(list_borrowed_works)
  set(items ${BROADSIDE_FONT} ${CGLM_HEADER_FOLDER}/cglm/cglm.h)
  if(BROADSIDE_LIBRARIES)
    file(GLOB sources ${BROADSIDE_LIBRARIES}/sources/*)
    # The compiler's C library is linked in as well.
    if(EMSCRIPTEN)
      set(runtime ${CMAKE_C_COMPILER})
    else()
      execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libmingwex.a
                      OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
    endif()
    list(APPEND items ${sources} ${runtime})
  else()
    list(APPEND items ${SDL_LINK_LIBRARIES} ${JANSSON_LINK_LIBRARIES} ${CSV_LIBRARY}
                      ${CSV_LINK_LIBRARIES})
    list(REMOVE_DUPLICATES items)
  endif()
  set(items ${items} PARENT_SCOPE)
endfunction()

set(write_notices bash ${CMAKE_CURRENT_LIST_DIR}/notices.sh)
if(BROADSIDE_APP AND BROADSIDE_LIBRARIES)
  list_borrowed_works()
  set(notices ${PROJECT_BINARY_DIR}/NOTICES.txt)
  add_custom_command(OUTPUT ${notices} COMMAND ${write_notices} ${notices} ${items}
                     DEPENDS ${CMAKE_CURRENT_LIST_DIR}/notices.sh ${BROADSIDE_LIBRARIES}/recipe
                     VERBATIM)
  add_custom_target(notices ALL DEPENDS ${notices})
  install(FILES ${notices} TYPE DOC)
  if(EMSCRIPTEN)
    install(FILES ${notices} DESTINATION . COMPONENT site)
  endif()
endif()

if(WIN32)
  set(CPACK_GENERATOR ZIP)
  set(CPACK_PACKAGE_FILE_NAME broadside-${PROJECT_VERSION}-windows)
  install(FILES ${PROJECT_SOURCE_DIR}/src/keel/csharp/Keel.cs TYPE BIN)
elseif(NOT EMSCRIPTEN)
  set(CPACK_GENERATOR DEB)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  if(BROADSIDE_APP)
    file(READ ${PROJECT_SOURCE_DIR}/src/app/cli/usage.txt usage)
    string(REGEX REPLACE "^[^\n]*\n\nUsage:\n" "" usage "${usage}")
    string(REPLACE "-" "\\-" usage "${usage}")
    configure_file(${CMAKE_CURRENT_LIST_DIR}/broadside.1.in broadside.1 @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/broadside.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    list_borrowed_works()
    configure_file(${CMAKE_CURRENT_LIST_DIR}/debian.cmake.in debian.cmake @ONLY)
    install(SCRIPT ${PROJECT_BINARY_DIR}/debian.cmake)
  endif()
endif()

set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Broadside project")
set(CPACK_PACKAGE_DESCRIPTION "An interactive demo of stroke simplification, Bezier routes and an
exact side test, with keel, the C library underneath.")
include(CPack)
