# Builds the fonts and assets/ into the program, so that it runs from anywhere.
set(font_roots /usr/share/fonts /usr/local/share/fonts /Library/Fonts
               $ENV{HOME}/Library/Fonts $ENV{HOME}/.local/share/fonts
               $ENV{MINGW_PREFIX}/share/fonts)
set(font_folders opentype/inter truetype/inter inter rsms-inter-fonts truetype/dejavu
                 dejavu-sans-fonts dejavu TTF)
find_file(BROADSIDE_FONT NAMES Inter-Regular.otf Inter-Regular.ttf DejaVuSans.ttf
          PATHS ${font_roots} PATH_SUFFIXES ${font_folders} NO_CMAKE_FIND_ROOT_PATH
          DOC "The font to build in")
if(NOT EXISTS "${BROADSIDE_FONT}")
  message(FATAL_ERROR "No font found. Install Inter (fonts-inter on Debian) or DejaVu Sans, "
                      "or name one with -DBROADSIDE_FONT=FILE.")
endif()
get_filename_component(font_folder "${BROADSIDE_FONT}" DIRECTORY)
find_file(BROADSIDE_BOLD_FONT NAMES Inter-SemiBold.otf Inter-SemiBold.ttf DejaVuSans-Bold.ttf
          PATHS "${font_folder}" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH DOC "The font for headings")
set(bold_font "${BROADSIDE_BOLD_FONT}")
if(NOT bold_font)
  set(bold_font "${BROADSIDE_FONT}")
endif()

set(embedded_source ${CMAKE_CURRENT_BINARY_DIR}/embedded.c)
file(WRITE ${embedded_source}.new "#include \"assets.h\"\n")
set(table "")

function(embed name path)
  string(MAKE_C_IDENTIFIER "bytes_${name}" symbol)
  file(READ "${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  file(APPEND ${embedded_source}.new "static const unsigned char ${symbol}[] = {${bytes}};\n")
  set(table "${table}{\"${name}\", ${symbol}, sizeof ${symbol}},\n" PARENT_SCOPE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
endfunction()

embed(usage ${PROJECT_SOURCE_DIR}/src/app/cli/usage.txt)
embed(font "${BROADSIDE_FONT}")
embed(bold_font "${bold_font}")
file(GLOB assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/assets
     ${PROJECT_SOURCE_DIR}/assets/*.json ${PROJECT_SOURCE_DIR}/assets/*.svg
     ${PROJECT_SOURCE_DIR}/assets/*.csv)
foreach(asset ${assets})
  embed(${asset} ${PROJECT_SOURCE_DIR}/assets/${asset})
endforeach()

file(APPEND ${embedded_source}.new "const struct asset ASSETS[] = {\n${table}{0}};\n")
configure_file(${embedded_source}.new ${embedded_source} COPYONLY)

add_layer(view PUBLIC broadside_check PkgConfig::SDL)
target_sources(broadside_view PRIVATE ${embedded_source})
