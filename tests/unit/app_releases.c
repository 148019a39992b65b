/* The copy of unsaved work that a release kept is offered, and is the scene that it was. */
#include "driver.h"

#include <sys/stat.h>

#define RELEASES SOURCE_DIR "/tests/releases/"

static void check_restored(const char *scene, const char *note) {
    drop_file(scene);
    const uint64_t kept = fingerprint();
    assert_int_equal(mkdir("unsaved-abcdef", 0700), 0);
    put_text("unsaved-abcdef/000022.json", text_of(scene));
    put_text("unsaved-abcdef/000022.json.about", text_of(note));
    relaunch();
    assert_int_not_equal(fingerprint(), kept);
    click_widget("Restore");
    assert_int_equal(fingerprint(), kept);
}

TEST(unsaved_work_in_format_2_is_restored) {
    check_restored(RELEASES "35c9d39/unsaved/000022.json",
                   RELEASES "35c9d39/unsaved/000022.json.about");
}

TEST(unsaved_work_in_format_3_is_restored) {
    check_restored(RELEASES "8778f7d/unsaved/000007.json",
                   RELEASES "8778f7d/unsaved/000007.json.about");
}

int main(void) {
    const struct CMUnitTest tests[] = {APP_TEST(unsaved_work_in_format_2_is_restored),
                                       APP_TEST(unsaved_work_in_format_3_is_restored)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
