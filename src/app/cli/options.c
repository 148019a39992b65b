#include "options.h"

#include "export_forms.h"
#include "fields.h"
#include "overlays.h"
#include "trace.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_SIDE = 16, LARGEST_SIDE = 8192 };

enum flag {
    SET = 256,
    DURATION,
    EVERY,
    AT,
    PANEL,
    SIZE,
    SCALE,
    VIEW,
    SHOW,
    SCENE,
    AXES,
    COLUMNS,
    UNITS,
    DEAD_BAND,
    TOLERANCE,
    ONLY,
    CURVE,
    JSON,
    FORCE,
    VERSION
};

static const struct option FLAGS[] = {
    {"set", required_argument, NULL, SET},
    {"duration", required_argument, NULL, DURATION},
    {"every", required_argument, NULL, EVERY},
    {"output", required_argument, NULL, 'o'},
    {"at", required_argument, NULL, AT},
    {"panel", no_argument, NULL, PANEL},
    {"size", required_argument, NULL, SIZE},
    {"scale", required_argument, NULL, SCALE},
    {"view", required_argument, NULL, VIEW},
    {"show", required_argument, NULL, SHOW},
    {"scene", required_argument, NULL, SCENE},
    {"axes", required_argument, NULL, AXES},
    {"columns", required_argument, NULL, COLUMNS},
    {"units", required_argument, NULL, UNITS},
    {"dead-band", required_argument, NULL, DEAD_BAND},
    {"tolerance", required_argument, NULL, TOLERANCE},
    {"only", required_argument, NULL, ONLY},
    {"curve", required_argument, NULL, CURVE},
    {"json", no_argument, NULL, JSON},
    {"force", no_argument, NULL, FORCE},
    /* Scripts may shorten these, as they could before other options began alike. */
    {"c", required_argument, NULL, COLUMNS},
    {"d", required_argument, NULL, DURATION},
    {"o", required_argument, NULL, 'o'},
    {"a", required_argument, NULL, AT},
    {"sc", required_argument, NULL, SCALE},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, VERSION},
    {0}};

static const char *const JOB_NAMES[] = {"the window", "trace", "render", "check", "export"};

static bool suits(int flag, enum job job) {
    switch (flag) {
    case SET:
    case AXES:
    case COLUMNS:
    case UNITS:
    case ONLY:
    case CURVE:
        return true;
    case DEAD_BAND:
        return job != JOB_TRACE && job != JOB_EXPORT;
    case SCENE:
    case TOLERANCE:
    case JSON:
        return job == JOB_CHECK;
    case DURATION:
    case EVERY:
        return job == JOB_TRACE;
    case 'o':
    case FORCE:
        return job == JOB_RENDER || job == JOB_EXPORT || job == JOB_TRACE;
    case AT:
    case PANEL:
        return job == JOB_RENDER;
    default:
        return job == JOB_WINDOW || job == JOB_RENDER;
    }
}

static bool read_time(const char *text, int64_t *ticks, struct problem *problem) {
    const double seconds = typed_number(text);
    if (!(seconds >= 0 && seconds * TICKS_PER_SECOND <= LONGEST_RUN_TICKS)) {
        return FAIL(problem, "must be from 0 to 3600 seconds (an hour), not \"%.40s\"", text);
    }
    *ticks = llround(seconds * TICKS_PER_SECOND);
    return true;
}

static bool read_interval(const char *text, int64_t *ticks, struct problem *problem) {
    const double seconds = typed_number(text);
    if (!(seconds > 0 && isfinite(seconds))) {
        return FAIL(problem, "must be a number of seconds above 0, not \"%.40s\"", text);
    }
    *ticks = llround(SDL_clamp(seconds * TICKS_PER_SECOND, 1, LONGEST_RUN_TICKS));
    return true;
}

static bool read_size(const char *text, SDL_Point *size, struct problem *problem) {
    char *end = NULL;
    const long width = strtol(text, &end, 10);
    const long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || SDL_min(width, height) < SMALLEST_SIDE || SDL_max(width, height) > LARGEST_SIDE) {
        return FAIL(problem, "must be WxH, each from %d to %d, not \"%.40s\"", SMALLEST_SIDE,
                    LARGEST_SIDE, text);
    }
    *size = (SDL_Point){(int)width, (int)height};
    return true;
}

static bool read_scale(const char *text, float *scale, struct problem *problem) {
    const double number = typed_number(text);
    if (!(number >= 0.5 && number <= 4)) {
        return FAIL(problem, "must be from 0.5 to 4, not \"%.40s\"", text);
    }
    *scale = (float)number;
    return true;
}

static bool read_view(const char *text, enum view *view, struct problem *problem) {
    for (*view = 0; *view < VIEW_COUNT; ++*view) {
        if (same_word(text, VIEW_NAMES[*view])) {
            return true;
        }
    }
    return FAIL(problem, "must be top, tilted or chase, not \"%.40s\"", text);
}

static bool read_flag(int flag, const char *text, struct options *options,
                      struct problem *problem) {
    switch (flag) {
    case SET:
        options->overrides[options->override_count++] = text;
        return true;
    case DURATION:
        return read_time(text, &options->duration, problem);
    case EVERY:
        return read_interval(text, &options->every, problem);
    case 'o':
        options->output = text;
        return true;
    case AT:
        return read_time(text, &options->at, problem);
    case FORCE:
        options->force = true;
        return true;
    case PANEL:
        options->panel = true;
        return true;
    case SIZE:
        return read_size(text, &options->size, problem);
    case SCALE:
        return read_scale(text, &options->scale, problem);
    case VIEW:
        return read_view(text, &options->view, problem);
    case SCENE:
        options->scene = text;
        return text[0] || FAIL(problem, "the name is empty");
    case AXES:
        return log_options_set_axes(&options->log, text, problem);
    case COLUMNS:
        return log_options_set_columns(&options->log, text, problem);
    case UNITS:
        return log_options_set_units(&options->log, text, problem);
    case DEAD_BAND:
        options->log.dead_band = typed_number(text);
        return (options->log.dead_band >= 0 && options->log.dead_band < 90) ||
               FAIL(problem, "must be a number of degrees, from 0 to below 90, not \"%.40s\"",
                    text);
    case TOLERANCE:
        options->log.tolerance = typed_number(text);
        return (options->log.tolerance > 0 && options->log.tolerance <= FLT_MAX) ||
               FAIL(problem, "must be a number of metres, above 0, not \"%.40s\"", text);
    case ONLY:
    case CURVE:
        return (snprintf(flag == ONLY ? options->log.only : options->log.curve, ID_SIZE, "%s",
                         text) < ID_SIZE &&
                text[0]) ||
               FAIL(problem, "must have from 1 to %d bytes", ID_SIZE - 1);
    case JSON:
        options->json = true;
        return true;
    default:
        return overlays_parse(text, &options->overlays, problem);
    }
}

static bool is_standard_input(const char *path) {
    return path && strcmp(path, "-") == 0;
}

static bool read_operands(char **operands, int count, struct options *options,
                          struct problem *problem) {
    for (enum job job = JOB_TRACE; count > 0 && job <= JOB_EXPORT; job++) {
        options->job = strcmp(operands[0], JOB_NAMES[job]) == 0 ? job : options->job;
    }
    const int first = options->job != JOB_WINDOW;
    if (count > first + 1) {
        return first ? FAIL(problem, "%s takes one FILE, not %d", operands[0], count - 1)
                     : FAIL(problem,
                            "unknown command \"%.40s\"; there are trace, render, check and export, "
                            "and "
                            "the window takes one FILE",
                            operands[0]);
    }
    options->file = count > first ? operands[first] : NULL;
    if (!options->file) {
        return !first || FAIL(problem, "%s needs a FILE, or - for standard input", operands[0]);
    }
    if (!options->file[0]) {
        return FAIL(problem, "the name of the FILE is empty");
    }
    return first || !is_standard_input(options->file) ||
           FAIL(problem, "the window needs a FILE that it can save to, not standard input");
}

static bool is_complete(const struct options *options, struct problem *problem) {
    const bool has_output = options->output && options->output[0];
    switch (options->job) {
    case JOB_RENDER:
        return has_output || FAIL(problem, "render needs -o OUT.png");
    case JOB_EXPORT:
        return export_form_for(has_output ? options->output : "", problem) ||
               FAIL(problem, "export needs -o OUT, and %s", problem->text);
    case JOB_CHECK:
        if (!options->scene) {
            return (options->override_count == 0 && !options->log.curve[0] &&
                    options->log.tolerance == 0) ||
                   FAIL(problem, "check takes --%s only with --scene",
                        options->override_count > 0 ? "set"
                        : options->log.curve[0]     ? "curve"
                                                    : "tolerance");
        }
        return !is_standard_input(options->scene) || !is_standard_input(options->file) ||
               FAIL(problem, "the log and the scene cannot both be standard input");
    default:
        return true;
    }
}

bool options_parse(int argc, char **argv, struct options *options, struct problem *problem) {
    *options =
        (struct options){.overrides = (const char **)calloc((size_t)argc + 1, sizeof(char *)),
                         .duration = -1,
                         .every = DEFAULT_SAMPLE_TICKS,
                         .scale = 1,
                         .overlays = DEFAULT_OVERLAYS};
    if (!options->overrides) {
        return FAIL(problem, "out of memory");
    }
    bool given[COUNT_OF(FLAGS)] = {0};
    for (int flag; (flag = getopt_long(argc, argv, ":o:h", FLAGS, NULL)) != -1;) {
        if (flag == 'h' || flag == VERSION) {
            options->job = flag == 'h' ? JOB_HELP : JOB_VERSION;
            options->output = NULL;
            return true;
        }
        if (flag == ':') {
            return FAIL(problem, "%.40s needs a value", argv[optind - 1]);
        }
        if (flag == '?') {
            return optopt > 0 && optopt < SET
                       ? FAIL(problem, "unknown option -%c; see broadside --help", optopt)
                       : FAIL(problem, "unknown option %.40s; see broadside --help",
                              argv[optind - 1]);
        }
        size_t index = 0;
        while (FLAGS[index].name && FLAGS[index].val != flag) {
            index++;
        }
        given[index] = true;
        if (!read_flag(flag, optarg, options, problem)) {
            return FAIL(problem, "--%s: %s", FLAGS[index].name, problem->text);
        }
    }
    if (!read_operands(argv + optind, argc - optind, options, problem)) {
        return false;
    }
    for (size_t i = 0; FLAGS[i].name; i++) {
        if (given[i] && !suits(FLAGS[i].val, options->job)) {
            return FLAGS[i].val == 'o' && options->job != JOB_WINDOW
                       ? FAIL(problem, "%s takes no -o; it prints, so end the line with > FILE",
                              JOB_NAMES[options->job])
                       : FAIL(problem, "--%s is not an option of %s; see broadside --help",
                              FLAGS[i].name, JOB_NAMES[options->job]);
        }
    }
    return is_complete(options, problem);
}
