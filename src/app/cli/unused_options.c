#include "unused_options.h"

#include "reading_words.h"
#include "report.h"

static void add_curve(const struct log_options *given, struct problem *warning) {
    if (given->curve[0]) {
        warning_add(warning, "--curve is ignored, as it is for a Godot scene");
    }
}

static void add_table_options(const struct log_options *given, struct problem *warning) {
    bool has_columns = false;
    for (int i = 0; i < COLUMN_COUNT; i++) {
        has_columns |= given->renames.is_renamed[i];
    }
    const struct {
        const char *name;
        bool is_given;
    } options[] = {{"axes", given->has_axes},
                   {"units", given->units != UNITS_NOT_GIVEN},
                   {"columns", has_columns},
                   {"only", given->only[0] != '\0'}};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (options[i].is_given) {
            warning_add(warning, "--%s is ignored, as it is for a log or a table that is read",
                        options[i].name);
        }
    }
}

static void add_export(const struct options *options, struct problem *warning) {
    static const struct {
        const char *extension, *words;
        enum log_axes axes;
    } FORMS[] = {{"tres", "Godot's", AXES_GODOT}, {"svg", "screen", AXES_SCREEN}};
    const char *words = "Unity's";
    enum log_axes written = AXES_UNITY;
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        if (path_has_extension(options->output, FORMS[i].extension)) {
            words = FORMS[i].words;
            written = FORMS[i].axes;
        }
    }
    if (options->log.has_axes && options->log.axes != written) {
        warning_add(warning, "the export is written in %s axes, whatever --axes says", words);
    }
    if (options->log.units == UNITS_CM) {
        warning_add(warning, "the export is written in metres, whatever --units says");
    }
}

void warn_of_unused(const struct options *options, const char *path, enum opened_kind kind) {
    struct problem warning = {""};
    if (kind != OPENED_GODOT) {
        add_curve(&options->log, &warning);
    }
    /* In a check, the rest are for the log. */
    if (options->job != JOB_CHECK && kind != OPENED_TABLE) {
        add_table_options(&options->log, &warning);
    }
    if (options->job != JOB_CHECK && options->log.dead_band > 0) {
        warning_add(&warning, "--dead-band is ignored, as it is for a log with sides");
    }
    if (options->job == JOB_EXPORT) {
        add_export(options, &warning);
    }
    warn(path, &warning);
}

void warn_of_unused_for_log(const struct options *options) {
    struct problem warning = {""};
    add_curve(&options->log, &warning);
    warn(options->file, &warning);
}
