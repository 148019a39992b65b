#include "scratch.h"

#include <ftw.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[64];

int scratch_enter(__attribute__((unused)) void **state) {
    snprintf(folder, sizeof folder, "/tmp/broadside-test-XXXXXX");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, __attribute__((unused)) const struct stat *status,
                        __attribute__((unused)) int kind,
                        __attribute__((unused)) struct FTW *place) {
    return remove(path);
}

int scratch_leave(__attribute__((unused)) void **state) {
    limit_file_size(0);
    return chdir("/") | nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

FILE *open_by_name(const char *path, const char *mode) {
    return fopen(path, mode);
}

size_t count_files(const char *pattern) {
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

void limit_file_size(size_t bytes) {
    struct rlimit limit;
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes ? bytes : limit.rlim_max;
    setrlimit(RLIMIT_FSIZE, &limit);
}

static const char *other_program(void) {
    return getenv("BROADSIDE_TEST_PROGRAM");
}

bool is_linux_program(void) {
#ifdef __linux__
    return !other_program();
#else
    return false;
#endif
}

pid_t start_program(const char *const *arguments) {
    /* Or the child would print what is buffered a second time. */
    fflush(NULL);
    const pid_t child = fork();
    require(child >= 0, "cannot fork");
    if (child == 0) {
        char *copies[64] = {0};
        for (size_t i = 0; i < 63 && arguments[i]; i++) {
            const bool is_replaced = other_program() && strcmp(arguments[i], PROGRAM) == 0;
            copies[i] = strdup(is_replaced ? other_program() : arguments[i]);
        }
        if (copies[0] && freopen(access("in", F_OK) == 0 ? "in" : "/dev/null", "r", stdin) &&
            freopen("out", "w", stdout) && freopen("err", "w", stderr)) {
            execvp(copies[0], copies);
        }
        _exit(127);
    }
    return child;
}

int wait_for_program(pid_t program) {
    int status = 0;
    assert_int_equal(waitpid(program, &status, 0), program);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
