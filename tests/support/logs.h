/* Logs and scenes from text, for tests. */
#ifndef TESTS_LOGS_H
#define TESTS_LOGS_H

#include "check.h"
#include "log_check.h"
#include "scene_file.h"

static inline FILE *new_stream(void) {
    FILE *stream = tmpfile();
    require(stream, "no temporary file");
    return stream;
}

static inline FILE *stream_of(const char *text) {
    FILE *stream = new_stream();
    fputs(text, stream);
    require(fseek(stream, 0, SEEK_SET) == 0, "no way back");
    return stream;
}

/* Closes the stream. The text lasts until the next call. */
static inline const char *stream_text(FILE *stream) {
    static char text[1 << 20];
    require(fseek(stream, 0, SEEK_SET) == 0, "no way back");
    text[fread(text, 1, sizeof text - 1, stream)] = '\0';
    fclose(stream);
    return text;
}

/* `axes` and `columns` may be NULL. */
static inline struct log_options options_of(const char *axes, const char *columns) {
    struct log_options options = {0};
    struct problem problem;
    require(!axes || log_options_set_axes(&options, axes, &problem), "%s", problem.text);
    require(!columns || log_options_set_columns(&options, columns, &problem), "%s", problem.text);
    return options;
}

/* Closes the stream. The problem is empty unless the check failed. The report's units last until
 * the next call. */
static inline struct log_checking try_check(FILE *stream, struct log_options options,
                                            const struct planned_scene *planned) {
    static struct log_report last;
    struct log_checking checking = {&options, planned};
    log_report_free(&last);
    require(fseek(stream, 0, SEEK_SET) == 0, "no way back");
    if (check_log(stream, &checking)) {
        checking.problem.text[0] = '\0';
    } else {
        require(checking.problem.text[0], "a failure with no message");
    }
    fclose(stream);
    checking.options = NULL;
    last = checking.report;
    return checking;
}

/* With NULL for the axes, they are those that the log names, or else Unity's. */
static inline struct log_report report_of(FILE *stream, const char *axes,
                                          const struct planned_scene *planned) {
    char head[64] = "";
    require(fseek(stream, 0, SEEK_SET) == 0, "no way back");
    const bool names_axes = fgets(head, sizeof head, stream) && strstr(head, "xes:");
    const struct log_checking checking =
        try_check(stream, options_of(axes || names_axes ? axes : "unity", NULL), planned);
    require(!checking.problem.text[0], "%s", checking.problem.text);
    return checking.report;
}

/* It lasts until the next call. */
static inline const struct planned_scene *planned_of(const char *scene) {
    static struct planned_scene planned;
    static struct scene_reading reading;
    reading = (struct scene_reading){0};
    require(scene_parse(scene, strlen(scene), &reading), "%s", reading.problem.text);
    require(planned_update(&planned, &reading.scene, &reading.problem), "%s", reading.problem.text);
    scene_free(&reading.scene);
    return &planned;
}

#endif
