#include "jobs.h"

#include "app_jobs.h"
#include "examples.h"
#include "report.h"
#include "trace.h"

#include <stdlib.h>

static void warn(const struct options *options, const struct problem *warning) {
    if (warning->text[0]) {
        struct problem line;
        problem_set(&line, "warning: %s", warning->text);
        report(EXIT_SUCCESS, input_name(options), line.text);
    }
}

static int run_trace(const struct options *options, const struct scene *scene) {
    struct chart chart = {0};
    struct problem problem;
    if (!chart_update(&chart, scene, NULL, &problem)) {
        return report(EXIT_BAD_FILE, input_name(options), problem.text);
    }
    warn(options, &chart.warning);
    struct trace trace = {&chart, options->duration, options->every};
    int status = EXIT_SUCCESS;
    if (options->duration >= 0 || trace_until_arrival(&trace, &problem)) {
        status = write_output("-", trace_write, &trace);
    } else {
        problem_set(&problem, "%s, or give a shorter --duration", problem.text);
        status = report(EXIT_BAD_FILE, input_name(options), problem.text);
    }
    chart_free(&chart);
    return status;
}

static int run_on_scene(const struct options *options) {
    struct scene_reading reading = {options->overrides, options->override_count};
    const bool exists = options->job != JOB_WINDOW || (options->file && file_exists(options->file));
    if (!(exists ? scene_load(options->file, &reading) : example_read(1, &reading))) {
        return reading.override_at_fault
                   ? report(EXIT_WRONG_CALL, "--set", reading.problem.text)
                   : report(EXIT_BAD_FILE, input_name(options), reading.problem.text);
    }
    warn(options, &reading.warning);
    const int status = options->job == JOB_TRACE    ? run_trace(options, &reading.scene)
                       : options->job == JOB_RENDER ? run_render(options, &reading)
                                                    : run_window(options, &reading, exists);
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
    return run_on_scene(options);
}
