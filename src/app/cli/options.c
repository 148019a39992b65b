#include "options.h"

#include "fields.h"
#include "overlays.h"
#include "trace.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_SIDE = 16, LARGEST_SIDE = 8192 };

const char USAGE[] =
    "Draw a path, sail it, and fire the correct broadside.\n"
    "\n"
    "Usage:\n"
    "  broadside [FILE]                   open the window; Ctrl+S writes FILE\n"
    "  broadside trace FILE               print the route, the voyage and the salvos as JSON\n"
    "  broadside render FILE -o OUT.png   draw a picture\n"
    "  broadside --help | --version\n"
    "\n"
    "trace and render need no display, and read standard input if FILE is -.\n"
    "\n"
    "For all three:\n"
    "  --set FIELD=VALUE   override a field of the scene; may be repeated\n"
    "For trace:\n"
    "  --duration S        seconds to run, up to 3600 (default: until the ship reaches the end)\n"
    "  --every S           seconds between samples (default: 0.1)\n"
    "For render:\n"
    "  -o, --output FILE   the PNG to write, or - for standard output\n"
    "  --at S              the time to show, up to 3600 (default: 0)\n"
    "  --panel             include the panel and the timeline\n"
    "For render and the window:\n"
    "  --size WxH          in pixels (default: 1280x720)\n"
    "  --scale N           enlarge lines and text, from 0.5 to 4 (default: 1)\n"
    "  --view VIEW         top, tilted or chase (default: top)\n"
    "  --show LIST         overlays, with commas between: all, default, none, stroke, chord,\n"
    "                      handles, deviation, turns, construction, ticks, heading, sides,\n"
    "                      arcs, bearing, compare, curvature, aim\n"
    "\n"
    "Fields: points, targets, mode, max_waypoints, tolerance, metric, tangents, tangent_size,\n"
    "jitter, closed, start_heading, turn_radius, speed, at_end, acceleration, start_speed,\n"
    "head_start, engaged, arc, range, reload, shell_speed, lead, crowd. A moving target's own\n"
    "are set as targets[0].speed=6.\n"
    "\n"
    "Exit status: 0; 1 for a bad file or failed I/O; 2 for a wrong call.\n";

enum flag { SET = 256, DURATION, EVERY, AT, PANEL, SIZE, SCALE, VIEW, SHOW, VERSION };

static const struct option FLAGS[] = {{"set", required_argument, NULL, SET},
                                      {"duration", required_argument, NULL, DURATION},
                                      {"every", required_argument, NULL, EVERY},
                                      {"output", required_argument, NULL, 'o'},
                                      {"at", required_argument, NULL, AT},
                                      {"panel", no_argument, NULL, PANEL},
                                      {"size", required_argument, NULL, SIZE},
                                      {"scale", required_argument, NULL, SCALE},
                                      {"view", required_argument, NULL, VIEW},
                                      {"show", required_argument, NULL, SHOW},
                                      {"help", no_argument, NULL, 'h'},
                                      {"version", no_argument, NULL, VERSION},
                                      {0}};

static const char *const JOB_NAMES[] = {"the window", "trace", "render"};

static bool suits(int flag, enum job job) {
    switch (flag) {
    case SET:
        return true;
    case DURATION:
    case EVERY:
        return job == JOB_TRACE;
    case 'o':
    case AT:
    case PANEL:
        return job == JOB_RENDER;
    default:
        return job != JOB_TRACE;
    }
}

static bool read_time(const char *name, const char *text, int64_t *ticks, struct problem *problem) {
    const double seconds = typed_number(text);
    if (!(seconds >= 0 && seconds * TICKS_PER_SECOND <= LONGEST_RUN_TICKS)) {
        return FAIL(problem, "--%s: must be from 0 to 3600 seconds (an hour), not \"%.40s\"", name,
                    text);
    }
    *ticks = llround(seconds * TICKS_PER_SECOND);
    return true;
}

static bool read_interval(const char *text, int64_t *ticks, struct problem *problem) {
    const double seconds = typed_number(text);
    if (!(seconds > 0 && isfinite(seconds))) {
        return FAIL(problem, "--every: must be a number of seconds above 0, not \"%.40s\"", text);
    }
    *ticks = llround(SDL_clamp(seconds * TICKS_PER_SECOND, 1, LONGEST_RUN_TICKS));
    return true;
}

static bool read_size(const char *text, SDL_Point *size, struct problem *problem) {
    char *end = NULL;
    const long width = strtol(text, &end, 10);
    const long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || SDL_min(width, height) < SMALLEST_SIDE || SDL_max(width, height) > LARGEST_SIDE) {
        return FAIL(problem, "--size: must be WxH, each from %d to %d, not \"%.40s\"",
                    SMALLEST_SIDE, LARGEST_SIDE, text);
    }
    *size = (SDL_Point){(int)width, (int)height};
    return true;
}

static bool read_scale(const char *text, float *scale, struct problem *problem) {
    const double number = typed_number(text);
    if (!(number >= 0.5 && number <= 4)) {
        return FAIL(problem, "--scale: must be from 0.5 to 4, not \"%.40s\"", text);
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
    return FAIL(problem, "--view: must be top, tilted or chase, not \"%.40s\"", text);
}

static bool read_flag(int flag, const char *text, struct options *options,
                      struct problem *problem) {
    switch (flag) {
    case SET:
        options->overrides[options->override_count++] = text;
        return true;
    case DURATION:
        return read_time("duration", text, &options->duration, problem);
    case EVERY:
        return read_interval(text, &options->every, problem);
    case 'o':
        options->output = text;
        return true;
    case AT:
        return read_time("at", text, &options->at, problem);
    case PANEL:
        options->panel = true;
        return true;
    case SIZE:
        return read_size(text, &options->size, problem);
    case SCALE:
        return read_scale(text, &options->scale, problem);
    case VIEW:
        return read_view(text, &options->view, problem);
    default:
        return overlays_parse(text, &options->overlays, problem) ||
               FAIL(problem, "--show: %s", problem->text);
    }
}

static bool read_operands(char **operands, int count, struct options *options,
                          struct problem *problem) {
    for (enum job job = JOB_TRACE; count > 0 && job <= JOB_RENDER; job++) {
        options->job = strcmp(operands[0], JOB_NAMES[job]) == 0 ? job : options->job;
    }
    const int first = options->job != JOB_WINDOW;
    if (count > first + 1) {
        return first ? FAIL(problem, "%s takes one FILE, not %d", operands[0], count - 1)
                     : FAIL(problem,
                            "unknown command \"%.40s\"; there are trace and render, and "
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
    return first || strcmp(options->file, "-") != 0 ||
           FAIL(problem, "the window needs a FILE that it can save to, not standard input");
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
        if (!read_flag(flag, optarg, options, problem)) {
            return false;
        }
        for (size_t i = 0; FLAGS[i].name; i++) {
            given[i] |= FLAGS[i].val == flag;
        }
    }
    if (!read_operands(argv + optind, argc - optind, options, problem)) {
        return false;
    }
    for (size_t i = 0; FLAGS[i].name; i++) {
        if (given[i] && !suits(FLAGS[i].val, options->job)) {
            return FLAGS[i].val == 'o' && options->job == JOB_TRACE
                       ? FAIL(problem, "trace takes no -o; it prints, so end the line with > FILE")
                       : FAIL(problem, "--%s is not an option of %s; see broadside --help",
                              FLAGS[i].name, JOB_NAMES[options->job]);
        }
    }
    return options->job != JOB_RENDER || (options->output && options->output[0]) ||
           FAIL(problem, "render needs -o OUT.png");
}
