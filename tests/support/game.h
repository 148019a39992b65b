/* A small game that logs its left and right, with or without a mistake. It uses nothing of keel's,
 * and works in floats and in its engine's own axes, as a real one does. */
#ifndef TESTS_GAME_H
#define TESTS_GAME_H

#include "samples.h"

#include <stdio.h>
#include <stdlib.h>

enum engine { UNITY, UNITY_2D, GODOT, SCREEN, UNREAL, ENGINE_COUNT };

enum bug {
    NO_BUG,
    SWAPS_SIDES,
    FOLLOWS_TUTORIAL,
    COMPARES_X,
    ANSWERS_LATE,
    FLIPS_AT_RANDOM,
    AIMS_ASKEW,
    ALWAYS_SAYS_LEFT
};

/* Three right ways to work out a side, each with its own rounding. */
enum method { BY_OFFSET, MULTIPLIED_OUT, BY_POINT_AHEAD, METHOD_COUNT };

struct game {
    enum engine engine;
    enum bug bug;
    enum method method;
    const char *format; /* of a number; NULL for the fewest digits that read back the same */
    bool as_json;
    bool grazes; /* the target stays almost dead ahead */
    int rows;
    double step;   /* seconds */
    double remote; /* how far the water is from the origin */
    uint64_t seed;
};

static const char *const ENGINE_AXES[ENGINE_COUNT] = {"unity", "unity", "godot", "screen",
                                                      "unreal"};

/* On the ground, by the engine's x and its other axis. */
struct flat {
    float x, other;
};

static inline struct flat in_engine(enum engine engine, double east, double north) {
    const double sign = engine == GODOT || engine == SCREEN ? -1 : 1;
    return engine == UNREAL ? (struct flat){(float)north, (float)east}
                            : (struct flat){(float)east, (float)(sign * north)};
}

static inline bool is_left(const struct game *game, struct flat p, struct flat h, struct flat t) {
    if (game->method == BY_POINT_AHEAD) {
        h = (struct flat){(p.x + h.x) - p.x, (p.other + h.other) - p.other};
    }
    const float cross = game->method == MULTIPLIED_OUT
                            ? h.x * t.other - h.x * p.other - h.other * t.x + h.other * p.x
                            : h.x * (t.other - p.other) - h.other * (t.x - p.x);
    return game->engine == UNITY || game->engine == UNITY_2D ? cross > 0 : cross < 0;
}

static inline bool says_left(const struct game *game, struct flat p, struct flat h, struct flat t,
                             bool was_left, uint64_t *seed) {
    switch (game->bug) {
    case SWAPS_SIDES:
        return !is_left(game, p, h, t);
    case FOLLOWS_TUTORIAL:
        return p.x * (t.x - p.x) + (-p.x * h.x / h.other) * (t.other - p.other) < 0;
    case COMPARES_X:
        return t.x < p.x;
    case ANSWERS_LATE:
        return was_left;
    case FLIPS_AT_RANDOM:
        return is_left(game, p, h, t) != (random_below(seed, 10) == 0);
    case AIMS_ASKEW:
        return is_left(game, p, (struct flat){h.x - h.other / 3, h.other + h.x / 3}, t);
    case ALWAYS_SAYS_LEFT:
        return true;
    default:
        return is_left(game, p, h, t);
    }
}

static inline void log_cell(FILE *log, const struct game *game, const char *prefix, char axis,
                            float value, bool is_header) {
    char text[64];
    for (int digits = 1; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*G", digits, value);
        if (game->format || strtof(text, NULL) == value) {
            break;
        }
    }
    if (game->format) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
        snprintf(text, sizeof text, game->format, value);
#pragma GCC diagnostic pop
    }
    if (game->as_json) {
        fprintf(log, "\"%s%c\": %s, ", prefix, axis, text);
    } else if (is_header) {
        fprintf(log, "%s%c,", prefix, axis);
    } else {
        fprintf(log, "%s,", text);
    }
}

static inline void log_vectors(FILE *log, const struct game *game, const struct flat vectors[3],
                               bool is_header) {
    static const char *const PREFIXES[] = {"", "h", "t"};
    const bool y_is_up = game->engine == UNITY || game->engine == GODOT;
    for (int i = 0; i < 3; i++) {
        log_cell(log, game, PREFIXES[i], 'x', vectors[i].x, is_header);
        log_cell(log, game, PREFIXES[i], y_is_up ? 'z' : 'y', vectors[i].other, is_header);
        if (y_is_up || game->engine == UNREAL) {
            log_cell(log, game, PREFIXES[i], y_is_up ? 'y' : 'z', i == 1 ? 0 : 1.5f, is_header);
        }
    }
}

/* The unit sails a figure of eight at an uneven pace, and the target circles. */
static inline void play_game(FILE *log, const struct game *game) {
    uint64_t seed = game->seed;
    const vec3s centre = random_point(&seed, 20, 0);
    const double size = random_between(&seed, 40, 90);
    const double phase = random_between(&seed, 0, 6.28);
    const double tilt = random_between(&seed, 0, 6.28);
    const double orbit = random_between(&seed, 5, 50);
    bool was_left = false;
    if (!game->as_json) {
        log_vectors(log, game, (struct flat[3]){{0}}, true);
        fputs("time,side\n", log);
    }
    for (int row = 0; row < game->rows; row++) {
        const double a = phase + 0.25 * game->step * row;
        const double u = size * sin(a), v = size * sin(2 * a) / 2;
        const double bearing = tilt + atan2(cos(2 * a), cos(a));
        const double east = game->remote + centre.x + u * cos(tilt) - v * sin(tilt);
        const double north = centre.z + u * sin(tilt) + v * cos(tilt);
        const double aside = random_between(&seed, -1, 1) * pow(10, random_between(&seed, -8, -1));
        const struct flat at[3] = {
            in_engine(game->engine, east, north),
            in_engine(game->engine, cos(bearing), sin(bearing)),
            game->grazes ? in_engine(game->engine, east + orbit * cos(bearing + aside),
                                     north + orbit * sin(bearing + aside))
                         : in_engine(game->engine, game->remote + orbit * cos(0.7 * a),
                                     orbit * sin(0.7 * a))};
        const bool truth = is_left(game, at[0], at[1], at[2]);
        const bool left = says_left(game, at[0], at[1], at[2], row > 0 ? was_left : truth, &seed);
        was_left = truth;
        fputs(game->as_json ? "{" : "", log);
        log_vectors(log, game, at, false);
        fprintf(log, game->as_json ? "\"time\": %.3f, \"side\": \"%s\"}\n" : "%.3f,%s\n",
                game->step * row, left ? "left" : "right");
    }
}

#endif
