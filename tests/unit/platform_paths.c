#include "files.h"
#include "scratch.h"

static void assert_parent(const char *path, const char *expected) {
    const struct path parent = path_parent(path);
    assert_string_equal(parent.text, expected);
}

static void assert_joined(const char *folder, const char *name, const char *expected) {
    struct path path;
    assert_true(path_join(&path, folder, name));
    assert_string_equal(path.text, expected);
}

TEST(a_path_comes_apart) {
    assert_string_equal(path_name("/a/b.c/d.json"), "d.json");
    assert_string_equal(path_name("/a/"), "");
    assert_parent("/a/b/c", "/a/b");
    assert_parent("/a/b/", "/a");
    assert_parent("/a", "/");
    assert_parent("/", "/");
#ifdef _WIN32
    assert_string_equal(path_name("C:\\a/b\\d.json"), "d.json");
    assert_parent("C:\\a\\b", "C:\\a");
    assert_parent("C:\\a", "C:\\");
    assert_parent("C:\\", "C:\\");
    assert_parent("\\\\host\\share\\a", "\\\\host\\share\\");
    assert_parent("\\\\host\\share", "\\\\host\\share");
#else
    assert_string_equal(path_name("/a\\b"), "a\\b");
#endif
}

TEST(an_extension_is_all_that_follows_the_last_dot) {
    assert_true(path_has_extension("a.b/Log.2.CSV", "csv"));
    assert_false(path_has_extension("a.csv/log", "csv") || path_has_extension("csv", "csv"));
    assert_false(path_has_extension("a.jsonl", "json") || path_has_extension("a.tsv", "csv"));
}

TEST(a_name_joins_a_folder_unless_it_is_absolute) {
    assert_joined("/", "a", "/a");
    assert_joined("", "a", "a");
    assert_joined("/a", "/b", "/b");
#ifdef _WIN32
    assert_joined("C:\\a", "b", "C:\\a\\b");
    assert_joined("C:\\a", "D:\\b", "D:\\b");
#else
    assert_joined("/a", "b", "/a/b");
#endif
}

TEST(a_path_too_long_is_refused) {
    struct path path;
    assert_true(path_set(&path, "%*s", PATH_SIZE - 1, "a"));
    assert_false(path_set(&path, "%sb", path.text));
    assert_int_equal(strlen(path.text), PATH_SIZE - 1);
}

TEST(an_absolute_path_leads_to_the_same_file) {
    put_text("é.json", "");
    const struct path here = path_absolute(".");
    const struct path file = path_absolute("./é.json");
    const struct path missing = path_absolute("none.json");
    assert_true(files_are_one(file.text, "é.json"));
    assert_joined("elsewhere", file.text, file.text);
    assert_joined(here.text, "é.json", file.text);
    assert_joined(here.text, "none.json", missing.text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_path_comes_apart),
        SCRATCH_TEST(an_extension_is_all_that_follows_the_last_dot),
        SCRATCH_TEST(a_name_joins_a_folder_unless_it_is_absolute),
        SCRATCH_TEST(a_path_too_long_is_refused),
        SCRATCH_TEST(an_absolute_path_leads_to_the_same_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
