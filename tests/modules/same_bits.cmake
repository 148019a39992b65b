# cmake -DKEEL=FOLDER -P same_bits.cmake
# Fails if keel calls a function whose last bits, or sign of zero, differ between C libraries.
cmake_minimum_required(VERSION 3.16)

set(inexact "a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?")
file(GLOB sources ${KEEL}/*/*.c ${KEEL}/*/*.h)
if(NOT sources)
  message(FATAL_ERROR "no sources in ${KEEL}")
endif()
foreach(source ${sources})
  file(READ ${source} text)
  string(REGEX REPLACE "/\\*[^*]*\\*+([^/*][^*]*\\*+)*/" "" code "${text}")
  # The exact side test takes the compiler's own type on an x87, where its sums are exact in any.
  string(REPLACE "typedef long double working;" "" code "${code}")
  if(code MATCHES "[^A-Za-z0-9_](((${inexact}|fmin|fmax)[fl]?) *\\(|long double)")
    string(APPEND faults " ${source} has ${CMAKE_MATCH_1}: use keel's own, in core/internal.h\n")
  endif()
endforeach()
if(faults)
  message(FATAL_ERROR "${faults}")
endif()
