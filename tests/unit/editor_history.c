/* Undo, and what each step knows of its file. */
#include "edits.h"
#include "saving.h"
#include "scratch.h"

static struct document document;
static struct problem problem;

static void open_file(const char *path) {
    struct scene_reading reading = {0};
    require(scene_load(path, &reading), "%s", reading.problem.text);
    const struct origin origin = origin_of_reading(&reading, path, true);
    assert_true(document_replace(&document, &reading.scene, origin, &problem));
}

static void set_speed(double speed) {
    const struct route_id route = {scene_ship(&document.scene, 0), FIRST_ROUTE};
    assert_true(edit_set_field(document_edit(&document), route, FIELD_SPEED, speed, &problem));
    assert_true(document_commit(&document, &problem));
}

static double speed(void) {
    return document.scene.units[scene_ship(&document.scene, 0)].course.speed;
}

static void undo(void) {
    assert_true(history_can_step(&document.history, -1) && document_step(&document, -1, &problem));
}

static void close_document(void) {
    document_free(&document);
    memset(&document, 0, sizeof document);
}

TEST(a_save_is_known_to_the_steps_of_an_earlier_opening_of_that_file) {
    struct path written;
    put_text("a.json", "{\"speed\": 5}");
    put_text("b.json", "{\"speed\": 7}");
    open_file("a.json");
    open_file("b.json");
    open_file("a.json");
    set_speed(6);
    assert_true(document_save(&document, &written, &problem));
    undo();
    assert_false(document_is_saved(&document));
    undo();
    assert_true(document_is_saved(&document));
    undo();
    assert_near(speed(), 5, 0);
    assert_false(document_is_saved(&document));
    assert_false(origin_has_changed(&document.origin));
    assert_true(document_save(&document, &written, &problem));
    assert_string_equal(path_name(written.text), "a.json");
    close_document();
}

TEST(undo_is_200_deep_and_an_edit_that_changes_nothing_is_no_step) {
    put_text("a.json", "{}");
    open_file("a.json");
    for (int i = 1; i <= 500; i++) {
        set_speed(ceil(i / 2.0));
    }
    for (int i = 0; i < 200; i++) {
        undo();
    }
    assert_near(speed(), 50, 0);
    assert_false(history_can_step(&document.history, -1));
    set_speed(1);
    assert_false(history_can_step(&document.history, 1));
    close_document();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_save_is_known_to_the_steps_of_an_earlier_opening_of_that_file),
        SCRATCH_TEST(undo_is_200_deep_and_an_edit_that_changes_nothing_is_no_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
