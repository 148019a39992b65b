/* The copy of unsaved work that a release kept is offered, and is the scene that it was. */
#include "driver.h"

#include <sys/stat.h>

#define KEPT SOURCE_DIR "/tests/releases/35c9d39/unsaved/000022.json"

TEST(a_releases_unsaved_work_is_restored) {
    drop_file(KEPT);
    const uint64_t kept = fingerprint();
    assert_int_equal(mkdir("unsaved-abcdef", 0700), 0);
    put_text("unsaved-abcdef/000022.json", text_of(KEPT));
    put_text("unsaved-abcdef/000022.json.about", text_of(KEPT ".about"));
    relaunch();
    assert_int_not_equal(fingerprint(), kept);
    click_widget("Restore");
    assert_int_equal(fingerprint(), kept);
}

int main(void) {
    const struct CMUnitTest tests[] = {APP_TEST(a_releases_unsaved_work_is_restored)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
