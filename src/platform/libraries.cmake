# The program's libraries. 2.0.18 brought SDL_RenderGeometry, and SDL_ttf's 32-bit glyph calls.
find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson>=2.11)
pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2>=2.0.18 SDL2_ttf>=2.0.18 SDL2_image)

# Only its inline headers are used, which may come with no description for pkg-config.
find_path(CGLM_HEADER_FOLDER cglm/struct.h)
if(NOT CGLM_HEADER_FOLDER)
  message(FATAL_ERROR "cglm was not found. On Debian or Ubuntu, install libcglm-dev.")
endif()

# SDL.h would include every processor's intrinsics, which double the time to compile a small file.
foreach(header IMMINTRIN MMINTRIN XMMINTRIN EMMINTRIN PMMINTRIN ARM_NEON)
  target_compile_definitions(PkgConfig::SDL INTERFACE SDL_DISABLE_${header}_H)
endforeach()

# MSYS2's SDL would put its own main in front of ours, and leave the program with no terminal.
if(MINGW)
  foreach(property INTERFACE_COMPILE_OPTIONS INTERFACE_LINK_OPTIONS INTERFACE_LINK_LIBRARIES)
    get_property(values TARGET PkgConfig::SDL PROPERTY ${property})
    list(FILTER values EXCLUDE REGEX "SDL_main|SDL2main|mingw32\\.a$|-mwindows")
    set_property(TARGET PkgConfig::SDL PROPERTY ${property} ${values})
  endforeach()
endif()
