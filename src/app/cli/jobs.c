#include "jobs.h"

#include "app_jobs.h"
#include "check_job.h"
#include "examples.h"
#include "export_forms.h"
#include "file_setup.h"
#include "replay_file.h"
#include "report.h"
#include "scene_open.h"
#include "trace.h"
#include "unused_options.h"
#include "usage.h"

#include <stdlib.h>

static int run_trace(const struct options *options, const struct planned_scene *planned) {
    struct trace trace = {planned, options->duration, options->every};
    struct problem problem;
    if (options->duration >= 0 || trace_until_arrival(&trace, &problem)) {
        return write_output(options->output ? options->output : "-", trace_write, &trace);
    }
    problem_set(&problem, "%s, or give a shorter --duration", problem.text);
    return report(EXIT_BAD_FILE, input_name(options->file), problem.text);
}

static int run_export(const struct options *options, const struct planned_scene *planned) {
    struct problem problem;
    const struct export_form *form = export_form_for(options->output, &problem);
    if (form) {
        const struct problem left_out = export_leaves_out(form, planned);
        warn(options->output, &left_out);
    }
    return form && form->accepts(planned, &problem)
               ? write_output(options->output, form->write, planned)
               : report(EXIT_BAD_FILE, input_name(options->file), problem.text);
}

static int run_on_planned_scene(const struct options *options, const char *path,
                                const struct scene *scene) {
    struct planned_scene planned = {0};
    struct problem problem;
    if (!planned_update(&planned, scene, &problem)) {
        return report(EXIT_BAD_FILE, input_name(path), problem.text);
    }
    const struct problem aground = planned_aground_warning(&planned);
    warn(path, &planned.warning);
    warn(path, &aground);
    const int status = options->job == JOB_TRACE    ? run_trace(options, &planned)
                       : options->job == JOB_EXPORT ? run_export(options, &planned)
                                                    : run_check(options, &planned);
    planned_free(&planned);
    return status;
}

static bool shows(const struct options *options) {
    return options->job == JOB_RENDER || options->job == JOB_WINDOW;
}

static int show(const struct options *options, struct exhibit exhibit) {
    const int status = (options->job == JOB_RENDER ? run_render : run_window)(options, &exhibit);
    opened_log_destroy(exhibit.log);
    return status;
}

static int ask_for_columns(const struct options *options) {
    struct scene_reading reading = {0};
    if (!example_read(1, &reading)) {
        return report(EXIT_BAD_FILE, NULL, reading.problem.text);
    }
    const int status = show(options, (struct exhibit){&reading, .asks = true});
    scene_free(&reading.scene);
    return status;
}

static int show_log(const struct options *options) {
    struct problem problem;
    struct opened_log *log = opened_log_load(options->file, &options->log, &problem);
    if (!log && options->job == JOB_WINDOW && file_needs_columns(options->file, &options->log)) {
        warn(options->file, &problem);
        return ask_for_columns(options);
    }
    if (!log) {
        return report(EXIT_BAD_FILE, input_name(options->file), problem.text);
    }
    warn(options->file, &log->replay.warning);
    warn_of_unused_for_log(options);
    return show(options, (struct exhibit){.log = log});
}

/* `table` says how to read the scene if it is a table of positions. */
static int run_on_scene(const struct options *options, const char *path,
                        const struct log_options *table) {
    struct scene_reading reading = {options->overrides, options->override_count};
    struct opened_as opened = {OPENED_SCENE};
    const bool exists = options->job != JOB_WINDOW || (path && file_exists(path));
    if (!(exists ? scene_open(path, table, &reading, &opened) : example_read(1, &reading))) {
        return reading.override_at_fault
                   ? report(EXIT_WRONG_CALL, "--set", reading.problem.text)
                   : report(EXIT_BAD_FILE, input_name(path), reading.problem.text);
    }
    warn(path, &reading.warning);
    if (exists) {
        warn_of_unused(options, path, opened.kind);
    }
    const int status = shows(options)
                           ? show(options, (struct exhibit){&reading, exists, .opened = opened})
                           : run_on_planned_scene(options, path, &reading.scene);
    scene_free(&reading.scene);
    return status;
}

static void write_text(FILE *stream, const void *text) {
    fputs(text, stream);
}

int run_job(const struct options *options) {
    if (options->job == JOB_HELP || options->job == JOB_VERSION) {
        return write_output("-", write_text,
                            options->job == JOB_HELP ? USAGE : "broadside " BROADSIDE_VERSION "\n");
    }
    if (options->output && files_are_one(options->file, options->output)) {
        return report(EXIT_WRONG_CALL, options->output,
                      "is the scene itself; give -o another name");
    }
    /* A log has no fields, so --set asks for its track as a stroke. */
    if (shows(options) && options->file && options->override_count == 0 &&
        is_replay_file(options->file, &options->log)) {
        return show_log(options);
    }
    if (options->job == JOB_WINDOW && options->file && options->override_count == 0 &&
        file_needs_columns(options->file, &options->log)) {
        return ask_for_columns(options);
    }
    if (options->job != JOB_CHECK) {
        struct log_options given = options->log;
        given.in_window = options->job == JOB_WINDOW;
        return run_on_scene(options, options->file, &given);
    }
    if (!options->scene) {
        return run_check(options, NULL);
    }
    /* The scene shares the game's axes and units, but --columns and --only are the log's. */
    struct log_options shared = options->log;
    shared.renames = (struct column_renames){0};
    shared.only[0] = '\0';
    if (kind_of_file(options->scene) == OPENED_TABLE) {
        log_take_remarks(options->scene, &shared);
        log_take_remarks(options->file, &shared);
    }
    return run_on_scene(options, options->scene, &shared);
}
