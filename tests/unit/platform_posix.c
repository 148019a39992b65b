/* What only POSIX can set up. tests/windows/ has the same for Windows. */
#include "files.h"
#include "scratch.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static struct problem problem;

static void write_half_then_die(FILE *stream, const void *text) {
    fputs(text, stream);
    fflush(stream);
    raise(SIGKILL);
}

TEST(a_kill_during_a_save_leaves_the_old_file) {
    put_text("scene.json", "old");
    const pid_t child = fork();
    if (child == 0) {
        _exit(file_replace("scene.json", write_half_then_die, "half of the n", &problem));
    }
    assert_int_equal(wait_for_program(child), -1);
    assert_string_equal(text_of("scene.json"), "old");
}

TEST(a_full_disk_leaves_the_old_file_and_no_litter) {
    struct path created;
    put_text("scene.json", "old");
    limit_file_size(4);
    const bool replaced = file_replace("scene.json", write_string, "too long to fit", &problem);
    const bool made =
        file_create("new", "json", write_string, "too long to fit", &created, &problem);
    limit_file_size(0);
    assert_false(replaced || made);
    assert_contains(problem.text, "too large");
    assert_string_equal(text_of("scene.json"), "old");
    assert_int_equal(count_files("*") + count_files(".b*"), 1);
}

static bool is_denied(const char *path) {
    return !file_replace(path, write_string, "new", &problem) && strstr(problem.text, "denied");
}

TEST(read_only_files_and_folders_are_left_alone) {
    enum { NOBODY = 65534 };
    assert_int_equal(mkdir("locked", 0777), 0);
    put_text("locked/scene.json", "old");
    put_text("scene.json", "old");
    assert_int_equal(chmod("locked/scene.json", 0666) | chmod("locked", 0555) |
                         chmod("scene.json", 0444) | chmod(".", 0777),
                     0);
    const pid_t child = fork();
    if (child == 0) {
        /* Root may write anywhere. */
        _exit((geteuid() != 0 || setuid(NOBODY) == 0) && is_denied("locked/scene.json") &&
              is_denied("scene.json"));
    }
    assert_int_equal(wait_for_program(child), true);
    assert_string_equal(text_of("locked/scene.json"), "old");
    assert_string_equal(text_of("scene.json"), "old");
    assert_int_equal(chmod("locked", 0755), 0);
}

TEST(a_save_keeps_links_and_permissions) {
    struct stat status;
    put_text("real.json", "old");
    assert_int_equal(chmod("real.json", 0640) | symlink("real.json", "link.json"), 0);
    assert_true(file_replace("link.json", write_string, "new", &problem));
    assert_string_equal(text_of("real.json"), "new");
    assert_int_equal(stat("real.json", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
}

TEST(a_save_through_dangling_links_writes_their_target) {
    struct path link;
    assert_int_equal(mkdir("inner", 0777), 0);
    assert_int_equal(symlink("inner/second", "first") | symlink("real.json", "inner/second"), 0);
    assert_true(file_replace("first", write_string, "new", &problem));
    assert_string_equal(text_of("inner/real.json"), "new");
    assert_true(file_link_text("first", &link));
    assert_string_equal(link.text, "inner/second");
    assert_false(file_link_text("inner/real.json", &link));
}

TEST(a_ring_of_links_is_an_error) {
    assert_int_equal(symlink("a", "b") | symlink("b", "a"), 0);
    assert_false(file_replace("a", write_string, "new", &problem));
    assert_contains(problem.text, "symbolic links");
}

TEST(a_save_to_redirected_output_appends) {
    put_text("log", "old ");
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        _exit(dup2(open("log", O_WRONLY | O_APPEND), STDOUT_FILENO) >= 0 &&
              file_replace("/dev/stdout", write_string, "first ", &problem) &&
              file_replace("/dev/fd/1", write_string, "second", &problem) &&
              file_replace("1", write_string, "a plain file", &problem));
    }
    assert_int_equal(wait_for_program(child), true);
    assert_string_equal(text_of("log"), "old first second");
}

TEST(an_absolute_path_resolves_links_as_far_as_it_exists) {
    struct path expected;
    assert_int_equal(mkdir("real", 0777) | mkdir("real/inner", 0777), 0);
    assert_int_equal(symlink("real/inner", "link"), 0);
    char here[256];
    require(getcwd(here, sizeof here), "no working folder");
    path_set(&expected, "%s/real/none/a.json", here);
    const struct path absolute = path_absolute("./link/..//none/a.json");
    assert_string_equal(absolute.text, expected.text);
    assert_true(files_are_one("link", "real/inner"));
}

TEST(a_folder_is_held_until_its_holder_is_killed) {
    const pid_t child = fork();
    if (child == 0) {
        struct held_folder held;
        if (folder_create_held("run-", &held, &problem) && rename(held.path.text, "run") == 0) {
            raise(SIGSTOP);
        }
        _exit(1);
    }
    assert_int_equal(waitpid(child, NULL, WUNTRACED), child);
    const bool was_held = folder_is_held("run");
    kill(child, SIGKILL);
    wait_for_program(child);
    assert_true(was_held);
    assert_false(folder_is_held("run"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_kill_during_a_save_leaves_the_old_file),
        SCRATCH_TEST(a_full_disk_leaves_the_old_file_and_no_litter),
        SCRATCH_TEST(read_only_files_and_folders_are_left_alone),
        SCRATCH_TEST(a_save_keeps_links_and_permissions),
        SCRATCH_TEST(a_save_through_dangling_links_writes_their_target),
        SCRATCH_TEST(a_ring_of_links_is_an_error),
        SCRATCH_TEST(a_save_to_redirected_output_appends),
        SCRATCH_TEST(an_absolute_path_resolves_links_as_far_as_it_exists),
        SCRATCH_TEST(a_folder_is_held_until_its_holder_is_killed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
