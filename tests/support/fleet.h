/* A small game with a fleet, which logs its left and right with one mistake or none. It uses
 * nothing of Broadside's, and works in floats, in its engine's own axes and angles. */
#ifndef TESTS_FLEET_H
#define TESTS_FLEET_H

#include "game.h"

enum { MAX_FLEET = 8, FOES = 2 };

enum slip {
    SLIP_NONE,
    SLIP_MIRRORED,
    SLIP_TUTORIAL,
    SLIP_IGNORES_HEADING,
    SLIP_LATE,
    SLIP_DOT_PRODUCT,
    SLIP_NOT_RELATIVE,
    SLIP_ANGLE_WRAP,
    SLIP_SWAPPED_SIN_COS,
    SLIP_DEGREES_AS_RADIANS,
    SLIP_DEAD_BAND,
    SLIP_COUNT
};

static const char *const SLIP_NAMES[SLIP_COUNT] = {"",
                                                   "mirrored",
                                                   "tutorial",
                                                   "ignores_heading",
                                                   "late",
                                                   "dot_product",
                                                   "not_relative",
                                                   "angle_wrap",
                                                   "swapped_sin_cos",
                                                   "degrees_as_radians",
                                                   "dead_band"};

static const char *const FLEET_AXES[ENGINE_COUNT] = {"unity", "unity2d", "godot", "screen",
                                                     "unreal"};

enum facing { BY_VECTOR, BY_YAW, BY_YAW_RAD, BY_QUATERNION, FACING_COUNT };

struct fleet {
    enum engine engine;
    enum slip slip;
    enum facing facing; /* Unity 2D logs a vector, whatever this says */
    unsigned manner;    /* its bits pick between the ways to make a mistake, and to write a log */
    int ships, frames, decimals;
    uint64_t seed;
};

#define FLEET_DEAD_BAND 4.0f
#define HALF_TURN_F 3.14159265f

/* Unity: +z towards +x. Godot: -z towards -x. The rest: +x towards +y. */
static inline struct flat forward_of(enum engine engine, float sine, float cosine) {
    return engine == UNITY   ? (struct flat){sine, cosine}
           : engine == GODOT ? (struct flat){-sine, -cosine}
                             : (struct flat){cosine, sine};
}

/* In degrees, from 0 to 360 or within ±180. */
static inline float yaw_of(enum engine engine, struct flat way, bool is_positive) {
    const float radians = engine == UNITY   ? atan2f(way.x, way.other)
                          : engine == GODOT ? atan2f(-way.x, -way.other)
                                            : atan2f(way.other, way.x);
    return radians * 180 / HALF_TURN_F + (is_positive && radians < 0 ? 360.0f : 0.0f);
}

static inline bool is_on_left(enum engine engine, struct flat h, struct flat d) {
    const float cross = h.x * d.other - h.other * d.x;
    return engine == UNITY || engine == UNITY_2D ? cross > 0 : cross < 0;
}

/* `before` is the truth one frame ago, and `said` the answer then. */
static inline bool fleet_answer(const struct fleet *fleet, struct flat p, float yaw, struct flat t,
                                bool before, bool said) {
    const enum engine engine = fleet->engine;
    const float radians = yaw * HALF_TURN_F / 180;
    const struct flat h = forward_of(engine, sinf(radians), cosf(radians));
    const struct flat d = {t.x - p.x, t.other - p.other};
    const bool other_way = fleet->manner & 2;
    switch (fleet->slip) {
    case SLIP_MIRRORED:
        return !is_on_left(engine, h, d);
    case SLIP_TUTORIAL:
        return p.x * d.x + (-p.x * h.x / h.other) * d.other < 0;
    case SLIP_IGNORES_HEADING:
        return d.x < 0;
    case SLIP_LATE:
        return before;
    case SLIP_DOT_PRODUCT:
        return (h.x * d.x + h.other * d.other > 0) != other_way;
    case SLIP_NOT_RELATIVE:
        return is_on_left(engine, h, t);
    case SLIP_ANGLE_WRAP:
        return (yaw_of(engine, d, other_way) - yaw > 0) == (engine == GODOT || engine == UNITY_2D);
    case SLIP_SWAPPED_SIN_COS:
        return is_on_left(engine, forward_of(engine, cosf(radians), sinf(radians)), d);
    case SLIP_DEGREES_AS_RADIANS:
        return is_on_left(engine, forward_of(engine, sinf(yaw), cosf(yaw)), d);
    case SLIP_DEAD_BAND:
        return fabsf(h.x * d.other - h.other * d.x) <
                       sinf(FLEET_DEAD_BAND * HALF_TURN_F / 180) * hypotf(d.x, d.other)
                   ? said
                   : is_on_left(engine, h, d);
    default:
        return is_on_left(engine, h, d);
    }
}

static inline void log_flat(FILE *log, const struct fleet *fleet, struct flat v, float third) {
    const bool y_is_up = fleet->engine == UNITY || fleet->engine == GODOT;
    const int decimals = fleet->decimals;
    fprintf(log, "%.*f,%.*f,%.*f,", decimals, v.x, decimals, y_is_up ? third : v.other, decimals,
            y_is_up ? v.other : third);
}

static inline enum facing facing_of(const struct fleet *fleet) {
    return fleet->engine == UNITY_2D ? BY_VECTOR : fleet->facing;
}

static inline void log_facing(FILE *log, const struct fleet *fleet, float yaw) {
    const float radians = yaw * HALF_TURN_F / 180;
    const enum facing facing = facing_of(fleet);
    if (facing == BY_VECTOR) {
        log_flat(log, fleet, forward_of(fleet->engine, sinf(radians), cosf(radians)), 0);
    } else if (facing == BY_QUATERNION) {
        log_flat(log, fleet, (struct flat){0, 0}, sinf(radians / 2));
        fprintf(log, "%.*f,", fleet->decimals, cosf(radians / 2));
    } else {
        fprintf(log, "%.*f,", fleet->decimals, facing == BY_YAW ? yaw : radians);
    }
}

/* Each ship sails a figure of eight of its own, and logs both foes, which circle, on each frame. */
static inline void play_fleet(FILE *log, const struct fleet *fleet) {
    static const char *const FACINGS[] = {"hx,hy,hz", "yaw", "yaw_rad", "qx,qy,qz,qw"};
    static const char *const ANSWERS[][3] = {
        {"side", "right", "left"}, {"isLeft", "False", "True"}, {"is_right", "1", "0"}};
    const char *const *answers = ANSWERS[fleet->manner / 4 % 3];
    const double step = 0.2;
    const double scale = fleet->engine == UNREAL ? 100 : 1;
    bool before[MAX_FLEET][FOES];
    bool said[MAX_FLEET][FOES];
    fprintf(log, "# axes: %s\n%stime,ship_id,target_id,x,y,z,%s,tx,ty,tz,%s\n",
            FLEET_AXES[fleet->engine], scale > 1 ? "# units: cm\n" : "", FACINGS[facing_of(fleet)],
            answers[0]);
    for (int row = 0; row < fleet->frames * fleet->ships * FOES; row++) {
        const int foe = row % FOES;
        const int ship = row / FOES % fleet->ships;
        const int frame = row / FOES / fleet->ships;
        uint64_t seed = fleet->seed * MAX_FLEET + (uint64_t)ship;
        const vec3s centre = random_point(&seed, 30, 0);
        const double size = random_between(&seed, 40, 90);
        const double tilt = random_between(&seed, 0, 6.28);
        const double a = random_between(&seed, 0, 6.28) + 0.25 * step * frame;
        const double u = size * sin(a), v = size * sin(2 * a) / 2;
        const double way = tilt + atan2(cos(2 * a), cos(a));
        const double orbit = (foe ? 0.11 : -0.17) * step * frame + (double)fleet->seed;
        const struct flat p =
            in_engine(fleet->engine, scale * (centre.x + u * cos(tilt) - v * sin(tilt)),
                      scale * (centre.z + u * sin(tilt) + v * cos(tilt)));
        const struct flat t = in_engine(fleet->engine, scale * (25 + 30 * foe) * cos(orbit),
                                        scale * (25 + 30 * foe) * sin(orbit));
        const float yaw =
            yaw_of(fleet->engine, in_engine(fleet->engine, cos(way), sin(way)), fleet->manner & 1);
        const bool truth = fleet_answer(&(struct fleet){fleet->engine}, p, yaw, t, false, false);
        said[ship][foe] = fleet_answer(fleet, p, yaw, t, frame > 0 ? before[ship][foe] : truth,
                                       frame > 0 ? said[ship][foe] : truth);
        before[ship][foe] = truth;
        fprintf(log, "%.2f,Ship %d,%d,", step * frame, ship, foe);
        log_flat(log, fleet, p, (float)ship);
        log_facing(log, fleet, yaw);
        log_flat(log, fleet, t, -1);
        fprintf(log, "%s\n", answers[1 + said[ship][foe]]);
    }
}

#endif
