#include "jobs.h"

#include "app.h"
#include "assets.h"
#include "commands.h"
#include "examples.h"
#include "export_forms.h"
#include "file_setup.h"
#include "log_check.h"
#include "opened_log.h"
#include "picture.h"
#include "replacing.h"
#include "saving.h"
#include "system.h"
#include "tab.h"
#include "trace.h"
#include "window.h"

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

/* A file that is read, as a message names it. */
static const char *input_name(const char *path) {
    return path && strcmp(path, "-") == 0 ? "standard input" : path;
}

/* Nothing, if the warning is empty. */
static void warn(const char *path, const struct problem *warning) {
    if (warning->text[0]) {
        report(EXIT_SUCCESS, input_name(path), in_words("warning: %s", warning->text).text);
    }
}

/* To -o, or else to standard output. */
static int write_output(const struct options *options, file_writer *writer, const void *subject) {
    const char *path = options->output ? options->output : "-";
    const bool is_printed = strcmp(path, "-") == 0;
    const char *work = is_printed || options->force ? NULL : work_in_file(path);
    struct problem problem;
    if (work) {
        problem_set(&problem, "is %s; give -o another name, or replace it with --force", work);
        return report(EXIT_WRONG_CALL, path, problem.text);
    }
    return (options->job == JOB_EXPORT ? export_write : file_replace)(path, writer, subject,
                                                                      &problem)
               ? EXIT_SUCCESS
               : report(EXIT_BAD_FILE, is_printed ? "standard output" : path, problem.text);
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
    const enum log_axes written = path_has_extension(options->output, "tres")  ? AXES_GODOT
                                  : path_has_extension(options->output, "svg") ? AXES_SCREEN
                                                                               : AXES_UNITY;
    if (options->log.has_axes && options->log.axes != written) {
        warning_add(warning, "the export is written in %s's axes, whatever --axes says",
                    written == AXES_SCREEN ? "the screen" : AXES_INFO[written].label);
    }
    if (options->log.units == UNITS_CM) {
        warning_add(warning, "the export is written in metres, whatever --units says");
    }
}

/* Of options that suit the job, but have no effect on the file that it was given. */
static void warn_of_unused(const struct options *options, const char *path, enum opened_kind kind,
                           bool has_sides) {
    struct problem warning = {""};
    if (kind != OPENED_GODOT && options->log.curve[0]) {
        warning_add(&warning, "--curve is ignored, as it is for a Godot scene");
    }
    /* In a check, the rest are for the log. */
    if (options->job != JOB_CHECK && kind != OPENED_TABLE) {
        add_table_options(&options->log, &warning);
    }
    if (options->job != JOB_CHECK && !has_sides && options->log.dead_band > 0) {
        warning_add(&warning, "--dead-band is ignored, as it is for a log with sides");
    }
    if (options->job == JOB_EXPORT) {
        add_export(options, &warning);
    }
    warn(path, &warning);
}

/* A scene or a log. The app takes it over; a log that it never took is still here afterwards. */
struct exhibit {
    struct scene_reading *reading;
    bool exists; /* whether the FILE was there to be read */
    struct opened_log *log;
    bool asks; /* the window is to ask how FILE is read, and shows the reading meanwhile */
    struct opened_as opened; /* what kind of file the reading was */
};

static const vec2s DEFAULT_SIZE = {{1280, 720}};
static const vec2s SMALLEST_WINDOW = {{360, 400}};

/* Of a few milliseconds each, for the timeline's marks in a picture. */
enum { MAX_LOOKAHEAD_FRAMES = 1000 };

static SDL_Point scaled(vec2s size, float scale) {
    return (SDL_Point){(int)(size.x * scale), (int)(size.y * scale)};
}

static SDL_Point size_of(const struct options *options) {
    return options->size.x > 0 ? options->size : scaled(DEFAULT_SIZE, options->scale);
}

static bool open_as_asked(struct app *app, const struct options *options, struct exhibit *exhibit,
                          struct problem *problem) {
    struct playback *playback = app->workspace.playback;
    const struct view_settings settings = {options->overlays, options->view};
    struct opened_log *log = exhibit->log;
    exhibit->log = NULL;
    if (log && !opening_adopt_log(app, log, settings, problem)) {
        return false;
    }
    if (!log) {
        const char *path = options->job == JOB_WINDOW && !exhibit->asks ? options->file : NULL;
        const bool as_saved = !path || (exhibit->exists && options->override_count == 0);
        opening_adopt(app, &exhibit->reading->scene,
                      origin_of_reading(exhibit->reading, path, as_saved), settings);
    }
    if (!log && options->job == JOB_WINDOW) {
        opening_warn(app, exhibit->reading);
    }
    if (exhibit->asks && !file_open_or_ask(app, options->file, &options->log, problem)) {
        return false;
    }
    if (options->job == JOB_WINDOW && !exhibit->asks) {
        file_ask_after_start(app, &options->log, log ? NULL : &exhibit->opened,
                             log ? NULL : &exhibit->reading->warning);
    }
    workspace_seek(&app->workspace, options->at);
    camera_control_arrive(&app->viewer.camera_control, playback_planned_scene(playback),
                          workspace_moment(&app->workspace));
    return true;
}

static int run_render(const struct options *options, struct exhibit *exhibit) {
    const SDL_Point size = size_of(options);
    struct screen screen = screen_make(size, size, options->scale);
    screen.water_only = !options->panel;
    struct problem problem;
    struct png png = {0};
    struct app *app = app_create(screen, &problem);
    const bool is_open = app && open_as_asked(app, options, exhibit, &problem);
    for (int i = 0; is_open && options->panel && i < MAX_LOOKAHEAD_FRAMES &&
                    !workspace_timeline(&app->workspace)->complete;
         i++) {
        playback_limit_time(app->workspace.playback, window_clock);
        frame_advance(app, 0);
    }
    const int status = is_open && frame_draw(app, &problem) &&
                               png_encode(&app->canvas, size.x, size.y, &png, &problem)
                           ? write_output(options, png_write, &png)
                           : report(EXIT_BAD_FILE, options->output, problem.text);
    free(png.bytes);
    app_destroy(app);
    return status;
}

static int run_window(const struct options *options, struct exhibit *exhibit) {
    const SDL_Point size = size_of(options);
    struct display display;
    struct problem problem;
    struct app *app = NULL;
    if (display_open(&display, size.x, size.y, &problem)) {
        const SDL_Point least = scaled(SMALLEST_WINDOW, options->scale);
        if (!system_page()) {
            SDL_SetWindowMinimumSize(display.window, least.x, least.y);
        }
        app = app_create(window_screen(&display, options->scale), &problem);
    }
    const bool is_open = app && open_as_asked(app, options, exhibit, &problem);
    if (is_open) {
        playback_limit_time(app->workspace.playback, window_clock);
    }
    if (is_open && system_page()) {
        tab_run(app, &display, system_page());
    }
    const bool ran = is_open && window_run(app, &display, &problem);
    app_destroy(app);
    display_close(&display);
    return ran ? EXIT_SUCCESS : report(EXIT_BAD_FILE, NULL, problem.text);
}

/* `planned` is the scene of --scene, or NULL. */
static int run_check(const struct options *options, const struct planned_scene *planned) {
    struct log_checking checking = {&options->log, planned};
    if (planned && kind_of_file(options->scene) == OPENED_TABLE) {
        struct log_options own = {0};
        log_take_remarks(options->scene, &own);
        checking.scene_lacks_axes = !own.has_axes;
    }
    FILE *stream = file_open(options->file, &checking.problem);
    const bool checked = stream && check_log(stream, &checking);
    file_close(stream);
    if (!checked) {
        return report(EXIT_BAD_FILE,
                      input_name(checking.scene_at_fault ? options->scene : options->file),
                      checking.problem.text);
    }
    warn(options->file, &checking.warning);
    const int status = write_output(options, options->json ? report_write_json : report_write_plain,
                                    &checking.report);
    const bool is_wrong = checking.report.wrong_rows > 0;
    log_report_free(&checking.report);
    return status == EXIT_SUCCESS && is_wrong ? EXIT_FINDINGS : status;
}

static int run_trace(const struct options *options, const struct planned_scene *planned) {
    struct trace trace = {planned, options->duration, options->every};
    struct problem problem;
    if (options->duration >= 0 || trace_until_arrival(&trace, &problem)) {
        return write_output(options, trace_write, &trace);
    }
    problem_add(&problem, ", or give a shorter --duration");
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
               ? write_output(options, form->write, planned)
               : report(EXIT_BAD_FILE, input_name(options->file), problem.text);
}

/* A trace is warned of those that it lists. */
static void warn_of_hazards(const struct options *options, const char *path,
                            struct planned_scene *planned) {
    if (options->job == JOB_TRACE) {
        const double last =
            options->duration >= 0 ? (double)options->duration : planned_last_tick(planned);
        planned_find_hazards(planned, (int64_t)fmin(last, LONGEST_RUN_TICKS), &planned->hazards);
    }
    const struct problem warning = hazards_warning(&planned->scene, &planned->hazards);
    warn(path, &warning);
}

static int run_on_planned_scene(const struct options *options, const char *path,
                                const struct scene *scene) {
    struct planned_scene planned = {0};
    struct problem problem;
    if (!planned_update(&planned, scene, &problem)) {
        return report(EXIT_BAD_FILE, input_name(path), problem.text);
    }
    warn(path, &planned.warning);
    warn_of_hazards(options, path, &planned);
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
    struct opened_log *log =
        opened_log_read(options->file, (struct log_source){0}, &options->log, &problem);
    if (!log && options->job == JOB_WINDOW && file_needs_columns(options->file, &options->log)) {
        warn(options->file, &problem);
        return ask_for_columns(options);
    }
    if (!log) {
        return report(EXIT_BAD_FILE, input_name(options->file), problem.text);
    }
    warn(options->file, &log->replay.warning);
    warn_of_unused(options, options->file, OPENED_TABLE, true);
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
        warn_of_unused(options, path, opened.kind, false);
    }
    const int status = shows(options)
                           ? show(options, (struct exhibit){&reading, exists, .opened = opened})
                           : run_on_planned_scene(options, path, &reading.scene);
    scene_free(&reading.scene);
    return status;
}

static void write_about(FILE *stream, const void *subject) {
    const struct options *options = subject;
    const struct asset usage = asset_named("usage");
    if (options->job == JOB_HELP) {
        fwrite(usage.bytes, 1, usage.size, stream);
    } else {
        fputs("broadside " BROADSIDE_VERSION "\n", stream);
    }
}

int run_job(const struct options *options) {
    if (options->job == JOB_HELP || options->job == JOB_VERSION) {
        return write_output(options, write_about, options);
    }
    if (options->output && strcmp(options->output, "-") != 0 &&
        files_are_one(options->file, options->output)) {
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
