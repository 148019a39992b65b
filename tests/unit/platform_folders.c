#include "files.h"
#include "scratch.h"

#include <time.h>

static struct problem problem;

struct census {
    int files, folders;
};

static void count_entry(const struct folder_entry *entry, void *context) {
    struct census *census = context;
    census->files += !entry->is_folder;
    census->folders += entry->is_folder;
    assert_contains(entry->name, entry->is_folder ? "run-" : "航路.json");
    assert_near(entry->modified, time(NULL), 600);
}

TEST(a_listing_has_each_entry_once) {
    struct held_folder held;
    struct census census = {0};
    put_text("航路.json", "");
    assert_true(folder_create_held("run-", &held, &problem));
    assert_true(folder_list(".", count_entry, &census, &problem));
    folder_release(&held);
    assert_int_equal(census.files, 1);
    assert_int_equal(census.folders, 1);
    assert_false(folder_list("none", count_entry, &census, &problem));
    assert_contains(problem.text, "No such file");
}

TEST(a_released_folder_stays_only_if_it_has_work_in_it) {
    struct held_folder used, empty;
    struct path work;
    assert_true(folder_create_held("ü-", &used, &problem));
    assert_true(folder_create_held("ü-", &empty, &problem));
    const struct path folder = used.path;
    assert_true(path_join(&work, folder.text, "1.json"));
    assert_true(file_replace(work.text, write_string, "first", &problem));
    assert_true(file_replace(work.text, write_string, "second", &problem));
    assert_true(folder_is_held(folder.text) && folder_is_held(empty.path.text));
    folder_release(&used);
    folder_release(&empty);
    folder_release(&empty);
    assert_false(folder_is_held(folder.text) || folder_is_held("none"));
    assert_int_equal(count_files("*"), 1);
    folder_remove(folder.text);
    assert_string_equal(text_of(work.text), "second");
    assert_true(file_remove(work.text, &problem));
    folder_remove(folder.text);
    assert_int_equal(count_files("*"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_listing_has_each_entry_once),
        SCRATCH_TEST(a_released_folder_stays_only_if_it_has_work_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
