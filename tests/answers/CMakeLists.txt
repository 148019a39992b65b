# To make the file again: build-test/tests/answers/make_answers >docs/known-answers.json
add_executable(make_answers make_answers.c model.c motions.c shapes.c)
target_link_libraries(make_answers PRIVATE PkgConfig::JANSSON test_reference)
add_test(NAME answers_are_current
         COMMAND sh -c "\"$0\" | diff \"$1\" -" $<TARGET_FILE:make_answers>
                 ${PROJECT_SOURCE_DIR}/docs/known-answers.json)

# unit/answers_game.c includes the library page's first block of C.
set(page ${PROJECT_SOURCE_DIR}/docs/library.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REGEX MATCH "```c\n([^`]*)```" text "${text}")
file(GENERATE OUTPUT game_loop.h CONTENT "${CMAKE_MATCH_1}")
target_include_directories(answers_game SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
