#include "files.h"
#include "scratch.h"

static struct problem problem;

TEST(bytes_come_back_as_written_under_a_name_in_any_script) {
    static const char NAME[] = "航路 маршрут مسار 🚢 %s.json";
    static const char BYTES[] = "one\ntwo\r\n\032 after Ctrl+Z";
    struct contents contents;
    put_text(NAME, "old, and longer than what replaces it");
    assert_true(file_replace(NAME, write_string, BYTES, &problem));
    assert_string_equal(text_of(NAME), BYTES);
    require(file_read(NAME, 100, &contents, &problem), "%s", problem.text);
    assert_int_equal(contents.size, strlen(BYTES));
    assert_memory_equal(contents.bytes, BYTES, contents.size);
    free(contents.bytes);
    assert_int_equal(count_files("*") + count_files(".b*"), 1);
}

TEST(a_new_file_takes_the_next_free_name) {
    struct path created;
    put_text("shot.png", "first");
    assert_true(file_create("shot", "png", write_string, "second", &created, &problem));
    assert_string_equal(created.text, "shot-2.png");
    assert_string_equal(text_of("shot.png"), "first");
    assert_string_equal(text_of("shot-2.png"), "second");
}

TEST(a_failure_names_its_cause) {
    assert_null(file_open("none.json", &problem));
    assert_contains(problem.text, "No such file");
    assert_null(file_open(".", &problem));
    assert_contains(problem.text, "Is a directory");
    assert_false(file_replace("none/a.json", write_string, "new", &problem));
    assert_contains(problem.text, "No such file");
    assert_false(file_replace(".", write_string, "new", &problem));
    assert_contains(problem.text, "Is a directory");
}

TEST(a_file_is_there_until_it_is_removed) {
    put_text("a", "same");
    put_text("b", "same");
    assert_true(file_exists("a") && file_exists(".") && file_is_folder("."));
    assert_false(file_is_folder("a") || file_exists("a/inner"));
    assert_true(files_are_one("a", "./a"));
    assert_false(files_are_one("a", "b") || files_are_one("none", "none"));
    assert_true(file_remove("a", &problem) && file_remove("a", &problem));
    assert_false(file_exists("a"));
}

TEST(a_checksum_follows_every_byte) {
    static char text[10000];
    memset(text, 'a', sizeof text);
    put_bytes("a", text, sizeof text);
    put_bytes("same", text, sizeof text);
    text[sizeof text - 1] = 'b';
    put_bytes("other", text, sizeof text);
    put_text("empty", "");
    assert_true(file_checksum("a") == file_checksum("same"));
    assert_true(file_checksum("a") != file_checksum("other"));
    assert_true(file_checksum("empty") != 0);
    assert_true(file_checksum("none") == 0 && file_checksum(".") == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(bytes_come_back_as_written_under_a_name_in_any_script),
        SCRATCH_TEST(a_new_file_takes_the_next_free_name),
        SCRATCH_TEST(a_failure_names_its_cause),
        SCRATCH_TEST(a_file_is_there_until_it_is_removed),
        SCRATCH_TEST(a_checksum_follows_every_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
