/* A fresh working folder for each test, and ways to use files and programs in it. */
#ifndef TESTS_SCRATCH_H
#define TESTS_SCRATCH_H

#include "check.h"

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

#define SCRATCH_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_enter, scratch_leave)

int scratch_enter(void **state);
int scratch_leave(void **state);

/* fopen, with a UTF-8 name on every system. */
FILE *open_by_name(const char *path, const char *mode);

void put_bytes(const char *path, const void *bytes, size_t size);
void put_text(const char *path, const char *text);

/* A file_writer. */
void write_string(FILE *stream, const void *text);

/* The first megabyte, which lasts until the next call. */
const char *text_of(const char *path);

/* Of the names that match a shell pattern. */
size_t count_files(const char *pattern);

/* The rest is for POSIX only. */

/* As on a full disk, writes past this size fail. 0 lifts the limit. */
void limit_file_size(size_t bytes);

/* False on macOS, and where start_program runs $BROADSIDE_TEST_PROGRAM in place of PROGRAM, which
 * is how tests/heavy/windows.sh puts the Windows build through the same tests. */
bool is_linux_program(void);

/* Starts a program, with the files "out" and "err" as its output, and "in" as its input if that
 * exists. `arguments` ends with NULL. */
pid_t start_program(const char *const *arguments);

/* The exit status, or -1 if a signal ended it. */
int wait_for_program(pid_t program);

#define RUN(...) wait_for_program(start_program((const char *const[]){__VA_ARGS__, NULL}))

#endif
