# SDL with a window, a renderer and events, and its libraries for text and pictures.

use(libsdl2)
foreach(part AUDIO JOYSTICK HAPTIC HIDAPI POWER SENSOR LOCALE MISC VULKAN XINPUT WASAPI OFFSCREEN
             SYSTEM_ICONV SHARED TEST CCACHE)
  set(SDL_${part} OFF CACHE BOOL "")
endforeach()
set(SDL2_DISABLE_SDL2MAIN ON CACHE BOOL "")
if(WIN32)
  # Direct3D draws, with OpenGL to fall back on.
  set(SDL_OPENGLES OFF CACHE BOOL "")
  # Older SDL knows MinGW by this, which CMake no longer sets.
  set(CMAKE_COMPILER_IS_MINGW ON)
  set(system_libraries "-luser32 -lgdi32 -lwinmm -limm32 -lole32 -loleaut32 -lversion -luuid \
-ladvapi32 -lsetupapi -lshell32")
endif()
add_subdirectory(${source} sdl EXCLUDE_FROM_ALL)
if(EMSCRIPTEN)
  # Newer SDL names the JavaScript helpers that it needs. An older Emscripten always has them.
  include(CheckSymbolExists)
  check_symbol_exists(EM_JS_DEPS emscripten.h HAS_EM_JS_DEPS)
  if(NOT HAS_EM_JS_DEPS)
    target_compile_options(SDL2-static PRIVATE "-DEM_JS_DEPS(...)=")
  endif()
endif()
file(GLOB headers ${source}/include/*.h)
list(FILTER headers EXCLUDE REGEX "SDL_config[^/]*$")
offer(SDL2-static ${version} NAME sdl2 LIBS "${system_libraries}" HEADERS ${headers})
# SDL's build writes SDL_config.h to include/ in 2.0.20, to include-config-TYPE/ in 2.26, and to
# include-config-TYPE/SDL2/ from 2.28.
install(CODE "file(GLOB_RECURSE config \"${CMAKE_BINARY_DIR}/sdl/SDL_config.h\")
              file(INSTALL \${config} DESTINATION \"${CMAKE_INSTALL_PREFIX}/include\")")
# In 2.0.20, the libraries below would otherwise get the source's own, which describes another build.
if(EXISTS ${CMAKE_BINARY_DIR}/sdl/include/SDL_config.h)
  target_compile_options(SDL2-static INTERFACE -include ${CMAKE_BINARY_DIR}/sdl/include/SDL_config.h)
endif()

# OpenType and TrueType outlines, unhinted.
use(freetype)
set(parts base/ftbase base/ftbitmap base/ftdebug base/ftglyph base/ftinit base/ftmm base/ftstroke
          base/ftsystem cff/cff gzip/ftgzip psaux/psaux psnames/psnames sfnt/sfnt smooth/smooth
          truetype/truetype)
list(TRANSFORM parts REPLACE ".+" "${source}/src/\\0.c")
add_library(freetype STATIC ${parts})
file(WRITE ${CMAKE_BINARY_DIR}/modules.h [[
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])
target_include_directories(freetype PUBLIC ${source}/include PRIVATE ${CMAKE_BINARY_DIR})
target_compile_definitions(freetype PRIVATE FT2_BUILD_LIBRARY "FT_CONFIG_MODULES_H=<modules.h>")
offer(freetype ${version})

use(libsdl2-ttf)
add_library(SDL2_ttf STATIC ${source}/SDL_ttf.c)
target_link_libraries(SDL2_ttf PRIVATE SDL2-static freetype)
offer(SDL2_ttf ${version} HEADERS ${source}/SDL_ttf.h LIBS "-lfreetype\nRequires: sdl2")

# It writes PNG and reads the icon's SVG. LOAD_PNG would need libpng before 2.6, and from then on so
# would writing, without USE_STBIMAGE.
use(libsdl2-image)
file(GLOB_RECURSE parts ${source}/IMG*.c)
file(GLOB_RECURSE header ${source}/SDL_image.h)
get_filename_component(header_folder ${header} DIRECTORY)
add_library(SDL2_image STATIC ${parts})
target_include_directories(SDL2_image PRIVATE ${header_folder})
target_compile_definitions(SDL2_image PRIVATE LOAD_SVG USE_STBIMAGE SDL_IMAGE_SAVE_JPG=0)
target_link_libraries(SDL2_image PRIVATE SDL2-static)
offer(SDL2_image ${version} HEADERS ${header} LIBS "\nRequires: sdl2")
