#include "document.h"
#include "examples.h"
#include "frame.h"
#include "options.h"
#include "picture.h"
#include "trace.h"
#include "window.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const vec2s DEFAULT_SIZE = {{1280, 720}};
static const vec2s SMALLEST_WINDOW = {{640, 400}};

/* `subject` is a file's name, or NULL. */
static int report(int status, const char *subject, const char *text) {
    struct problem line;
    problem_set(&line, "%.400s%s%s", subject ? subject : "", subject ? ": " : "", text);
    fprintf(stderr, "broadside: %s\n", line.text);
    return status;
}

static const char *input_name(const struct options *options) {
    return options->file && strcmp(options->file, "-") == 0 ? "standard input" : options->file;
}

static int write_output(const char *path, file_writer *writer, const void *subject) {
    struct problem problem;
    return file_replace(path, writer, subject, &problem)
               ? EXIT_SUCCESS
               : report(EXIT_BAD_FILE, strcmp(path, "-") == 0 ? "standard output" : path,
                        problem.text);
}

static SDL_Point scaled(vec2s size, float scale) {
    return (SDL_Point){(int)(size.x * scale), (int)(size.y * scale)};
}

static SDL_Point size_of(const struct options *options) {
    return options->size.x > 0 ? options->size : scaled(DEFAULT_SIZE, options->scale);
}

static int run_trace(const struct options *options, const struct scene *scene) {
    struct plan plan = {0};
    struct problem problem;
    if (!plan_build(&plan, scene, &problem)) {
        return report(EXIT_BAD_FILE, input_name(options), problem.text);
    }
    struct trace trace = {scene, &plan, options->duration, options->every};
    int status = EXIT_SUCCESS;
    if (options->duration >= 0 || trace_until_arrival(&trace, &problem)) {
        status = write_output("-", trace_write, &trace);
    } else {
        problem_set(&problem, "%s, or give a shorter --duration", problem.text);
        status = report(EXIT_BAD_FILE, input_name(options), problem.text);
    }
    plan_free(&plan);
    return status;
}

static void open_as_asked(struct app *app, const struct options *options,
                          struct scene_reading *reading, const char *path, bool as_saved) {
    app->director.view = options->view;
    document_adopt(app, reading, path, as_saved);
    app->overlays = options->overlays;
    app_seek(app, options->at);
    director_arrive(&app->director, &app->scene, &app->plan, &app->voyage);
}

static bool are_one_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static int run_render(const struct options *options, struct scene_reading *reading) {
    if (are_one_file(options->file, options->output)) {
        return report(EXIT_WRONG_CALL, options->output,
                      "is the scene itself; give -o another name");
    }
    const SDL_Point size = size_of(options);
    struct screen screen = screen_make(size, size, options->scale);
    screen.water_only = !options->panel;
    struct problem problem;
    struct png png = {0};
    struct app *app = app_create(screen, &problem);
    if (app) {
        reading->warning.text[0] = '\0';
        open_as_asked(app, options, reading, NULL, true);
        while (options->panel && !timeline_is_complete(&app->timeline)) {
            app_advance(app, 0);
        }
    }
    const int status =
        app && frame_draw(app, &problem) && png_encode(&app->canvas, size.x, size.y, &png, &problem)
            ? write_output(options->output, png_write, &png)
            : report(EXIT_BAD_FILE, options->output, problem.text);
    free(png.bytes);
    app_destroy(app);
    return status;
}

static int run_window(const struct options *options, struct scene_reading *reading, bool exists) {
    const SDL_Point size = size_of(options);
    struct display display;
    struct problem problem;
    struct app *app = NULL;
    if (display_open(&display, size.x, size.y, &problem)) {
        const SDL_Point least = scaled(SMALLEST_WINDOW, options->scale);
        SDL_SetWindowMinimumSize(display.window, least.x, least.y);
        app = app_create(window_screen(&display, options->scale), &problem);
    }
    if (app) {
        open_as_asked(app, options, reading, options->file,
                      !options->file || (exists && options->override_count == 0));
    }
    const bool ran = app && window_run(app, &display, &problem);
    app_destroy(app);
    display_close(&display);
    return ran ? EXIT_SUCCESS : report(EXIT_BAD_FILE, NULL, problem.text);
}

static int run(const struct options *options) {
    struct scene_reading reading = {options->overrides, options->override_count};
    const bool exists = options->job != JOB_WINDOW ||
                        (options->file && (access(options->file, F_OK) == 0 || errno != ENOENT));
    if (!(exists ? scene_load(options->file, &reading) : example_read(1, &reading))) {
        return reading.override_at_fault
                   ? report(EXIT_WRONG_CALL, "--set", reading.problem.text)
                   : report(EXIT_BAD_FILE, input_name(options), reading.problem.text);
    }
    if (reading.warning.text[0]) {
        struct problem warning;
        problem_set(&warning, "warning: %s", reading.warning.text);
        report(EXIT_SUCCESS, input_name(options), warning.text);
    }
    const int status = options->job == JOB_TRACE    ? run_trace(options, &reading.scene)
                       : options->job == JOB_RENDER ? run_render(options, &reading)
                                                    : run_window(options, &reading, exists);
    scene_free(&reading.scene);
    return status;
}

static void write_text(FILE *stream, const void *text) {
    fputs(text, stream);
}

int main(int argc, char **argv) {
    /* A file size limit must fail the write, not end the program with work unsaved. */
    signal(SIGXFSZ, SIG_IGN);
    struct options options;
    struct problem problem;
    int status = EXIT_SUCCESS;
    if (!options_parse(argc, argv, &options, &problem)) {
        status = report(EXIT_WRONG_CALL, NULL, problem.text);
    } else if (options.job == JOB_HELP || options.job == JOB_VERSION) {
        status = write_output(
            "-", write_text, options.job == JOB_HELP ? USAGE : "broadside " BROADSIDE_VERSION "\n");
    } else {
        status = run(&options);
    }
    free((void *)options.overrides);
    return status;
}
