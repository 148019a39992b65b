# To make the file again: build-test/tests/answers/make_answers >docs/known-answers.json
add_executable(make_answers make_answers.c model.c motions.c shapes.c)
target_link_libraries(make_answers PRIVATE PkgConfig::JANSSON test_reference)
add_test(NAME answers_are_current
         COMMAND sh -c "\"$0\" | diff \"$1\" -" $<TARGET_FILE:make_answers>
                 ${PROJECT_SOURCE_DIR}/docs/known-answers.json)

# unit/answers_game.c includes the loop that a release's library page gave.
target_include_directories(answers_game SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/tests/releases/35c9d39)
