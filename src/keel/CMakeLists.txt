include(GNUInstallDirs)

# keel uses only cglm's inline headers, so a parent's own cglm target serves, and nothing is linked.
if(TARGET cglm_headers)
  set(cglm cglm_headers)
elseif(TARGET cglm::cglm)
  set(cglm cglm::cglm)
elseif(TARGET cglm)
  set(cglm cglm)
else()
  find_path(KEEL_CGLM_INCLUDE_DIR cglm/types-struct.h DOC "The folder that holds cglm/")
  if(NOT KEEL_CGLM_INCLUDE_DIR)
    message(FATAL_ERROR "keel needs cglm's headers. Install cglm (libcglm-dev on Debian), "
                        "or set KEEL_CGLM_INCLUDE_DIR to the folder that holds cglm/.")
  endif()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)

function(keel_add_library name)
  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES C_STANDARD 11 POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                            $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(cglm)
    target_link_libraries(${name} PUBLIC $<BUILD_INTERFACE:${cglm}>)
  else()
    target_include_directories(${name} SYSTEM PUBLIC $<BUILD_INTERFACE:${KEEL_CGLM_INCLUDE_DIR}>)
  endif()
  if(UNIX)
    target_link_libraries(${name} PUBLIC m)
  endif()
  # The exact side test and the NaN checks need IEEE arithmetic, whatever the parent's flags are.
  if(MSVC)
    target_compile_options(${name} PRIVATE /fp:precise /utf-8)
  else()
    target_compile_options(${name} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
  endif()
endfunction()

keel_add_library(keel)
add_library(keel::keel ALIAS keel)

if(BROADSIDE_TESTS)
  keel_add_library(keel_portable)
  target_compile_definitions(keel_portable PRIVATE KEEL_PORTABLE)
endif()

if(KEEL_INSTALL)
  include(CMakePackageConfigHelpers)
  set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/keel)
  install(TARGETS keel EXPORT keel-targets ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR})
  install(DIRECTORY include/keel DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT keel-targets NAMESPACE keel:: DESTINATION ${package_dir})
  write_basic_package_version_file(keel-config-version.cmake COMPATIBILITY AnyNewerVersion)
  install(FILES keel-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/keel-config-version.cmake
          DESTINATION ${package_dir})

  # Relative to the file itself, so that `cmake --install --prefix` and a moved tree both work.
  file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
       ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(keel.pc.in keel.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/keel.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
