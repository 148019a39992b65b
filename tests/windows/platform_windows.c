/* What only Windows can set up. It runs itself for the parts that need a second process. */
#include "files.h"
#include "scratch.h"

#include <process.h>
#include <windows.h>

enum { KILLED = 9 };

static struct problem problem;

static intptr_t run_self(const wchar_t *part) {
    wchar_t self[MAX_PATH];
    GetModuleFileNameW(NULL, self, MAX_PATH);
    return _wspawnl(_P_WAIT, self, L"self", part, NULL);
}

static void write_half_then_die(FILE *stream, const void *text) {
    fputs(text, stream);
    fflush(stream);
    TerminateProcess(GetCurrentProcess(), KILLED);
}

static int play_part(const char *part) {
    struct held_folder held;
    if (strcmp(part, "probe") == 0) {
        return folder_is_held(text_of("name"));
    }
    if (folder_create_held("run-", &held, &problem)) {
        put_text("name", held.path.text);
        file_replace("scene.json", write_half_then_die, "half of the n", &problem);
    }
    return EXIT_FAILURE;
}

TEST(a_kill_during_a_save_leaves_the_old_file_and_frees_the_folder) {
    put_text("scene.json", "old");
    assert_int_equal(run_self(L"die"), KILLED);
    assert_string_equal(text_of("scene.json"), "old");
    assert_true(file_is_folder(text_of("name")));
    assert_false(folder_is_held(text_of("name")));
}

TEST(another_program_sees_a_folder_as_held) {
    struct held_folder held;
    assert_true(folder_create_held("run-", &held, &problem));
    put_text("name", held.path.text);
    assert_int_equal(run_self(L"probe"), true);
    folder_release(&held);
}

static void assert_left_alone(const char *cause) {
    assert_false(file_replace("scene.json", write_string, "new", &problem));
    assert_contains(problem.text, cause);
    assert_string_equal(text_of("scene.json"), "old");
    assert_int_equal(count_files("*"), 1);
}

TEST(a_read_only_file_is_left_alone) {
    put_text("scene.json", "old");
    assert_true(SetFileAttributesW(L"scene.json", FILE_ATTRIBUTE_READONLY));
    assert_left_alone("denied");
    assert_true(SetFileAttributesW(L"scene.json", FILE_ATTRIBUTE_NORMAL));
}

TEST(a_file_that_another_program_has_open_is_left_alone) {
    put_text("scene.json", "old");
    HANDLE other =
        CreateFileW(L"scene.json", GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    assert_left_alone("Windows error 32");
    CloseHandle(other);
    /* Now it lets the file be written, but not replaced: the save fails at its last step. */
    FILE *stream = open_by_name("scene.json", "rb");
    assert_left_alone("");
    fclose(stream);
}

TEST(a_log_can_be_read_while_a_game_writes_it) {
    FILE *game = open_by_name("log.csv", "wb");
    FILE *reader = file_open("log.csv", &problem);
    assert_non_null(reader);
    file_close(reader);
    fclose(game);
}

TEST(a_device_is_written_in_place) {
    assert_true(file_replace("NUL", write_string, "new", &problem));
    assert_int_equal(count_files("*"), 0);
}

TEST(a_path_may_be_longer_than_260_characters) {
    struct path name;
    path_set(&name, "%0250d.json", 0);
    assert_true(file_replace(name.text, write_string, "old", &problem));
    assert_true(file_replace(name.text, write_string, "new", &problem));
    const struct path absolute = path_absolute(name.text);
    assert_true(strlen(absolute.text) > MAX_PATH && absolute.text[1] == ':');
    assert_true(file_exists(absolute.text) && file_remove(absolute.text, &problem));
}

int main(int argc, char **argv) {
    if (argc > 1) {
        return play_part(argv[1]);
    }
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_kill_during_a_save_leaves_the_old_file_and_frees_the_folder),
        SCRATCH_TEST(another_program_sees_a_folder_as_held),
        SCRATCH_TEST(a_read_only_file_is_left_alone),
        SCRATCH_TEST(a_file_that_another_program_has_open_is_left_alone),
        SCRATCH_TEST(a_log_can_be_read_while_a_game_writes_it),
        SCRATCH_TEST(a_device_is_written_in_place),
        SCRATCH_TEST(a_path_may_be_longer_than_260_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
