# cmake -DOUT=FOLDER -P bundle.cmake
# Writes keel as two files, keel.h and keel.c, by putting each file where it is first included.
cmake_minimum_required(VERSION 3.16)
set(keel ${CMAKE_CURRENT_LIST_DIR})

# Sets `result` to the file's text with keel's includes written out, or to nothing the second time.
function(expand file result)
  get_filename_component(file "${file}" ABSOLUTE)
  get_filename_component(folder "${file}" DIRECTORY)
  file(RELATIVE_PATH name "${keel}" "${file}")
  get_property(is_written GLOBAL PROPERTY written_${name})
  set(text "")
  if(NOT is_written)
    set_property(GLOBAL PROPERTY written_${name} TRUE)
    file(READ "${file}" rest)
    string(PREPEND rest "\n/* ---- ${name} ---- */\n")
    while(rest MATCHES "\n#include (<(keel/[^>]+)>|\"([^\"]+)\")[^\n]*")
      set(line "${CMAKE_MATCH_0}")
      if(CMAKE_MATCH_2)
        expand("${keel}/include/${CMAKE_MATCH_2}" included)
      else()
        expand("${folder}/${CMAKE_MATCH_3}" included)
      endif()
      string(FIND "${rest}" "${line}" start)
      string(LENGTH "${line}" length)
      math(EXPR end "${start} + ${length}")
      string(SUBSTRING "${rest}" 0 ${start} before)
      string(SUBSTRING "${rest}" ${end} -1 rest)
      string(APPEND text "${before}${included}")
    endwhile()
    string(APPEND text "${rest}")
  endif()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(write name text)
  string(REGEX REPLACE "\n\n\n+" "\n\n" text "${text}")
  file(WRITE "${OUT}/${name}" "\
/* keel in two files, made from Broadside's src/keel by ./dev bundle.
 * Put keel.h and keel.c in a folder keel/, include <keel/keel.h>, and compile keel.c as C11:
 *
 *     cc -I. game.c keel/keel.c -lm
 *
 * They need nothing else. */
${text}")
endfunction()

expand("${keel}/include/keel/keel.h" header)
expand("${keel}/core/compiler.h" settings)
expand("${keel}/keel.c" source)
write(keel.h "${header}")
write(keel.c "${settings}\n#include \"keel.h\"\n${source}")
