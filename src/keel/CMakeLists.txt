include(CheckCCompilerFlag)
include(GNUInstallDirs)

file(STRINGS include/keel/base.h version REGEX "^#define KEEL_VERSION_[A-Z]+ [0-9]+")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(GET version 0 major_version)
list(JOIN version . version)

# core/avx2.h says why.
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  check_c_compiler_flag(-Wa,-muse-unaligned-vector-move KEEL_UNALIGNED_MOVES)
  if(KEEL_UNALIGNED_MOVES)
    add_compile_options(-Wa,-muse-unaligned-vector-move -DKEEL_UNALIGNED_MOVES)
  endif()
endif()

# A folder for each stage. keel.c includes the same files.
file(GLOB sources CONFIGURE_DEPENDS */*.c)

# The fit's lanes of floats are a quarter quicker so, and it widens nothing that it has just rounded.
set_source_files_properties(fit/fit_span.c PROPERTIES COMPILE_OPTIONS $<$<C_COMPILER_ID:GNU>:-ftree-vectorize>)

function(keel_add_library name kind)
  add_library(${name} ${kind} ${ARGN})
  set_target_properties(${name} PROPERTIES C_STANDARD 11 POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                            $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(UNIX)
    target_link_libraries(${name} PUBLIC m)
  endif()
  # The exact side test and the NaN checks need IEEE arithmetic, whatever the parent's flags are.
  if(MSVC)
    target_compile_options(${name} PRIVATE /fp:precise /utf-8)
  else()
    target_compile_options(${name} PRIVATE "SHELL:-fno-fast-math -ffp-contract=off -fno-math-errno")
    # core/compiler.h says why.
    target_compile_options(${name} PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-tree-vectorize>)
  endif()
endfunction()

keel_add_library(keel STATIC ${sources})
add_library(keel::keel ALIAS keel)

# libkeel.so or keel.dll, with only the KEEL_API calls visible. A parent builds it if it links it.
get_property(can_share GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(can_share)
  if(KEEL_INSTALL AND NOT WIN32 AND NOT XCODE)
    # One set of objects serves both. On Windows, a program would then export keel's calls too.
    target_compile_definitions(keel PRIVATE KEEL_SHARED)
    set_target_properties(keel PROPERTIES C_VISIBILITY_PRESET hidden)
    keel_add_library(keel_shared SHARED $<TARGET_OBJECTS:keel>)
    add_dependencies(keel_shared keel)
  else()
    keel_add_library(keel_shared SHARED ${sources})
  endif()
  add_library(keel::shared ALIAS keel_shared)
  target_compile_definitions(keel_shared PUBLIC KEEL_SHARED)
  set_target_properties(keel_shared PROPERTIES
    EXPORT_NAME shared OUTPUT_NAME keel ARCHIVE_OUTPUT_NAME keel_shared
    DEFINE_SYMBOL KEEL_BUILDING C_VISIBILITY_PRESET hidden LINKER_LANGUAGE C
    VERSION ${version} SOVERSION ${major_version})
  if(NOT KEEL_INSTALL)
    set_target_properties(keel_shared PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  if(MINGW)
    set_target_properties(keel_shared PROPERTIES PREFIX "")
    target_link_options(keel_shared PRIVATE -static)
  endif()
endif()

# The files that have AVX2 code, without it. They are linked ahead of keel, which has the rest.
if(BROADSIDE_TESTS)
  foreach(source ${sources})
    file(STRINGS ${source} has_avx2 REGEX KEEL_AVX2)
    if(has_avx2)
      list(APPEND avx2_sources ${source})
    endif()
  endforeach()
  keel_add_library(keel_portable OBJECT ${avx2_sources})
  target_link_libraries(keel_portable PUBLIC keel)
  target_compile_definitions(keel_portable PRIVATE KEEL_PORTABLE)
endif()

if(KEEL_INSTALL)
  include(CMakePackageConfigHelpers)
  set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/keel)
  install(TARGETS keel EXPORT keel-targets ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR})
  if(can_share)
    # In a folder of its own, so that -lkeel goes on finding the static library.
    install(TARGETS keel_shared EXPORT keel-targets LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/keel
            ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR} RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR})
  endif()
  set(bundle ${CMAKE_CURRENT_BINARY_DIR}/bundle/keel.h ${CMAKE_CURRENT_BINARY_DIR}/bundle/keel.c)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h)
  add_custom_command(OUTPUT ${bundle} DEPENDS bundle.cmake keel.c ${sources} ${headers} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -DOUT=bundle -P ${CMAKE_CURRENT_LIST_DIR}/bundle.cmake)
  add_custom_target(keel_bundle ALL DEPENDS ${bundle})
  install(FILES ${bundle} csharp/Keel.cs DESTINATION ${CMAKE_INSTALL_DATADIR}/keel)
  if(EMSCRIPTEN)
    install(FILES ${bundle} csharp/Keel.cs DESTINATION keel COMPONENT site)
  endif()
  install(DIRECTORY include/keel DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT keel-targets NAMESPACE keel:: FILE keel-config.cmake DESTINATION ${package_dir})
  write_basic_package_version_file(keel-config-version.cmake VERSION ${version}
                                   COMPATIBILITY AnyNewerVersion)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/keel-config-version.cmake DESTINATION ${package_dir})

  # Relative to the file itself, so that `cmake --install --prefix` and a moved tree both work.
  file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
       ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(keel.pc.in keel.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/keel.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
