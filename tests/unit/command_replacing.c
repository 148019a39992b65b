/* What -o may write over. */
#include "scratch.h"

static const char SCENE[] =
    "{\"points\": [[0, 0], [30, 40]], \"orders\": [{\"at\": 1, \"points\": [[9, 70]]}]}";

static void assert_spared(const char *job, const char *name, const char *text, const char *why) {
    put_text(name, text);
    require(RUN(PROGRAM, job, "source.json", "-o", name) == 2, "%s replaced %s", job, text);
    assert_contains(text_of("err"), why);
    assert_contains(text_of("err"), "--force");
    assert_string_equal(text_of(name), text);
}

TEST(a_scene_is_spared_by_every_job_under_any_name_even_if_it_will_not_open) {
    put_text("source.json", SCENE);
    assert_spared("export", "b.json", SCENE, "is a scene");
    assert_spared("trace", "b.json", "[[0, 0], [1, 2]]", "is a scene");
    assert_spared("render", "b.png", "\xef\xbb\xbf {\"speed\": 3}", "is a scene");
    assert_spared("export", "b.csv", "{\"version\": 99, \"points\": []}", "is a scene");
    assert_spared("trace", "b.txt", "{\"points\": [[0, 0], [1,", "is a scene");
    assert_int_equal(RUN(PROGRAM, "export", "source.json", "-o", "c.json", "--help"), 0);
    assert_int_equal(count_files("c.json"), 0);
    assert_int_equal(RUN(PROGRAM, "export", "source.json", "-o", "b.json", "--force"), 0);
    assert_contains(text_of("b.json"), "\"knots\"");
}

TEST(each_output_may_be_written_again) {
    static const char *const CALLS[][2] = {{"trace", "a.json"},  {"export", "a.json"},
                                           {"export", "a.tres"}, {"export", "a.csv"},
                                           {"export", "a.c"},    {"export", "a.cs"}};
    put_text("source.json", SCENE);
    put_text("a.c", "");
    for (size_t i = 0; i < 2 * LENGTH_OF(CALLS); i++) {
        assert_int_equal(RUN(PROGRAM, CALLS[i / 2][0], "source.json", "-o", CALLS[i / 2][1]), 0);
    }
}

TEST(code_is_spared_unless_it_is_an_unedited_export) {
    static const char *const EDITS[] = {"1s/^/ /", "$s/$/ int mine;/", "$d"};
    put_text("source.json", SCENE);
    assert_spared("export", "game.c", "int main(void) {}\n", "not an unedited export");
    assert_spared("trace", "Game.CS", "class Game {}\n", "not an unedited export");
    for (size_t i = 0; i < LENGTH_OF(EDITS); i++) {
        assert_int_equal(RUN(PROGRAM, "export", "source.json", "-o", "a.c", "--force"), 0);
        assert_int_equal(RUN("sed", "-i.old", EDITS[i], "a.c"), 0);
        assert_int_equal(RUN(PROGRAM, "export", "source.json", "-o", "a.c"), 2);
    }
    assert_int_equal(RUN("sed", "s/$/\r/", "a.c.old"), 0);
    assert_int_equal(rename("out", "a.c"), 0);
    assert_int_equal(RUN(PROGRAM, "export", "source.json", "-o", "a.c"), 0);
}

/* Knots are an export, and so only their being the input spares them. */
TEST(the_file_on_standard_input_is_never_replaced) {
    static const char KNOTS[] = "{\"knots\": [{\"position\": [0, 0]}, {\"position\": [3, 4]}]}";
    if (!is_linux_program()) {
        /* Wine cannot say which file Linux has given it. windows.sh tries this from cmd. */
        skip();
    }
    put_text("in", KNOTS);
    assert_int_equal(RUN(PROGRAM, "trace", "-", "-o", "in", "--force"), 2);
    assert_contains(text_of("err"), "the scene itself");
    assert_string_equal(text_of("in"), KNOTS);
    assert_int_equal(RUN(PROGRAM, "trace", "-", "-o", "-"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_scene_is_spared_by_every_job_under_any_name_even_if_it_will_not_open),
        SCRATCH_TEST(each_output_may_be_written_again),
        SCRATCH_TEST(code_is_spared_unless_it_is_an_unedited_export),
        SCRATCH_TEST(the_file_on_standard_input_is_never_replaced)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
