# What each system needs of every target.
if(WIN32)
  # main is our own. printf and strtod are MinGW's, which follow C99.
  add_compile_definitions(SDL_MAIN_HANDLED __USE_MINGW_ANSI_STDIO=1 WIN32_LEAN_AND_MEAN
                          _USE_MATH_DEFINES)
  # MinGW's isnan and isfinite set this off for every double.
  add_compile_options($<$<BOOL:${MINGW}>:-Wno-float-conversion>)
  if(BROADSIDE_LIBRARIES)
    string(APPEND CMAKE_EXE_LINKER_FLAGS " -static -s")
  endif()
  # The program and the DLL are at the top of the zip.
  set(CMAKE_INSTALL_BINDIR .)
  set(CMAKE_INSTALL_DOCDIR .)
else()
  add_compile_definitions(_XOPEN_SOURCE=700 $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE>)
endif()
if(EMSCRIPTEN)
  # Clang sets this off for every enum that is passed as an int.
  add_compile_options(-Wno-sign-conversion)
endif()
