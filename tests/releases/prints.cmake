# cmake -DRUN=COMMAND -DEXPECTED=FILE -P prints.cmake: fails unless the command prints that file.
execute_process(COMMAND ${RUN} OUTPUT_VARIABLE printed RESULT_VARIABLE status)
string(REPLACE "\r" "" printed "${printed}")
file(READ ${EXPECTED} expected)
if(NOT status EQUAL 0 OR NOT printed STREQUAL expected)
  message(FATAL_ERROR "${RUN} ends with ${status}, and must print ${EXPECTED}, not:\n${printed}")
endif()
