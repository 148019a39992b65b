#include "report.h"

#include <stdlib.h>
#include <string.h>

static struct problem line;

int report(int status, const char *subject, const char *text) {
    problem_set(&line, "%.400s%s%s", subject ? subject : "", subject ? ": " : "", text);
    fprintf(stderr, "broadside: %s\n", line.text);
    return status;
}

const char *last_report(void) {
    return line.text;
}

void warn(const char *path, const struct problem *warning) {
    if (warning->text[0]) {
        struct problem marked;
        problem_set(&marked, "warning: %s", warning->text);
        report(EXIT_SUCCESS, input_name(path), marked.text);
    }
}

const char *input_name(const char *path) {
    return path && strcmp(path, "-") == 0 ? "standard input" : path;
}

int write_output(const char *path, file_writer *writer, const void *subject) {
    struct problem problem;
    return file_replace(path, writer, subject, &problem)
               ? EXIT_SUCCESS
               : report(EXIT_BAD_FILE, strcmp(path, "-") == 0 ? "standard output" : path,
                        problem.text);
}
