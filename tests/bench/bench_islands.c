/* Keeping clear of islands: how often it works, how many waypoints it takes, and what it costs. */
#include "islands.h"
#include "strokes.h"
#include "window.h"

enum { CORNERS = 48, WAYPOINT_LIMIT = 256, STRAY_STEPS = 400 };
enum { ISLANDS = 64, SHORE_POINTS = 156, STROKE_POINTS = 1500, COURSES = 8, SHOTS = 1000 };

static const double CLEARANCE = 3;

static keel_land *land_of(const keel_island *islands, size_t count) {
    keel_land *land = NULL;
    insist(keel_land_create(islands, count, &land) == KEEL_OK, "cannot make land");
    return land;
}

static keel_plan *plan_among(struct stroke stroke, keel_plan_options options,
                             const keel_land *land) {
    keel_plan *plan = NULL;
    const keel_status status =
        keel_plan_create_clear(stroke.points, stroke.count, options, land, CLEARANCE, &plan);
    insist(status == KEEL_OK, keel_status_text(status));
    return plan;
}

static bool is_clear(const keel_plan *plan, const keel_land *land) {
    size_t count = 0;
    insist(keel_land_aground(land, plan->route, CLEARANCE, NULL, 0, &count) == KEEL_OK,
           "cannot test a route");
    return count == 0;
}

/* Where that plan strays most, leaving the stroke the clearance and 2% of its diagonal. NULL if
 * that leaves no room. */
static keel_land *island_in_the_way(struct stroke stroke, keel_plan_options options) {
    keel_plan *plan = plan_among(stroke, options, NULL);
    double gap = 0;
    const vec3s centre = widest_stray(plan->route, stroke.points, stroke.count, STRAY_STEPS, &gap);
    keel_plan_destroy(plan);
    const double radius = gap - CLEARANCE - 0.02 * ground_diagonal(stroke.points, stroke.count);
    vec3s corners[CORNERS];
    const keel_island island = round_island(corners, CORNERS, centre, radius, 0, &(uint64_t){0});
    return radius > 0 ? land_of(&island, 1) : NULL;
}

/* 0 if no number of waypoints is enough. */
static size_t waypoints_by_raising(struct stroke stroke, keel_plan_options options,
                                   const keel_land *land) {
    size_t needed = 0;
    for (size_t *most = &options.simplify.max_waypoints; !needed && *most <= WAYPOINT_LIMIT;
         (*most)++) {
        keel_plan *plan = plan_among(stroke, options, NULL);
        needed = is_clear(plan, land) ? plan->waypoint_count : 0;
        keel_plan_destroy(plan);
    }
    return needed;
}

static void count_waypoints(const struct strokes *strokes, keel_tangents tangents) {
    keel_plan_options options = keel_plan_default();
    options.tangents = tangents;
    size_t islands = 0;
    size_t cleared = 0;
    size_t clearable = 0;
    size_t both = 0;
    double added = 0;
    double raised = 0;
    for (size_t i = 0; i < strokes->count; i++) {
        keel_land *land = island_in_the_way(strokes->items[i], keel_plan_default());
        if (!land) {
            continue;
        }
        keel_plan *plan = plan_among(strokes->items[i], options, land);
        const bool clear = is_clear(plan, land);
        const size_t needed = waypoints_by_raising(strokes->items[i], options, land);
        islands++;
        cleared += clear;
        clearable += needed > 0;
        if (clear && needed > 0) {
            both++;
            added += (double)plan->waypoint_count;
            raised += (double)needed;
        }
        keel_plan_destroy(plan);
        keel_land_destroy(land);
    }
    printf("| %s | %zu of %zu | %zu | %.2f | %.2f | %s |\n",
           tangents == KEEL_TANGENTS_FIT ? "fit" : "chain", cleared, islands, clearable,
           added / fmax((double)both, 1), raised / fmax((double)both, 1),
           verdict(cleared >= clearable && added < raised));
}

static void count_with_radius(const struct strokes *strokes, keel_tangents tangents) {
    size_t islands = 0;
    size_t cleared = 0;
    for (size_t i = 0; i < strokes->count; i++) {
        const struct stroke stroke = strokes->items[i];
        keel_plan_options options = keel_plan_default();
        options.tangents = tangents;
        options.turn_radius = 0.12 * ground_diagonal(stroke.points, stroke.count);
        keel_land *land = island_in_the_way(stroke, options);
        keel_plan *plan = land ? plan_among(stroke, options, land) : NULL;
        islands += land != NULL;
        cleared += land && is_clear(plan, land);
        keel_plan_destroy(plan);
        keel_land_destroy(land);
    }
    printf("| %s | %zu of %zu | %s |\n", tangents == KEEL_TANGENTS_FIT ? "fit" : "chain", cleared,
           islands, verdict(cleared == islands));
}

struct archipelago {
    vec3s stroke[STROKE_POINTS], shores[ISLANDS][SHORE_POINTS];
    keel_island islands[ISLANDS];
    keel_land *land;
};

struct island_stage {
    struct display display;
    struct archipelago courses[COURSES];
    keel_plan_options options;
    size_t blocked;
};

/* Islands line both sides of the stroke, each 2 m more than the clearance from it. */
static void line_with_islands(struct archipelago *course, uint64_t *seed) {
    wandering_stroke(seed, course->stroke, STROKE_POINTS);
    for (size_t i = 0; i < ISLANDS;) {
        const vec3s near = course->stroke[random_below(seed, STROKE_POINTS)];
        const vec3s aside = random_point(seed, 30, 0);
        const vec3s centre = ground(near.x + aside.x, near.z + aside.z);
        const double radius =
            distance_to_line(centre, course->stroke, STROKE_POINTS) - CLEARANCE - 2;
        if (radius > 2) {
            course->islands[i] =
                round_island(course->shores[i], SHORE_POINTS, centre, radius, 0.1, seed);
            i++;
        }
    }
    course->land = land_of(course->islands, ISLANDS);
}

static void empty_frame(void *subject) {
    const struct island_stage *stage = subject;
    SDL_RenderClear(stage->display.renderer);
    SDL_RenderPresent(stage->display.renderer);
}

/* All that an edit to an island calls for: the land, the plan, and what is still aground. */
static void replan(void *subject) {
    struct island_stage *stage = subject;
    stage->blocked = 0;
    for (int i = 0; i < COURSES; i++) {
        struct archipelago *course = &stage->courses[i];
        keel_land *land = land_of(course->islands, ISLANDS);
        keel_plan *plan =
            plan_among((struct stroke){course->stroke, STROKE_POINTS}, stage->options, land);
        stage->blocked += !is_clear(plan, land);
        keel_plan_destroy(plan);
        keel_land_destroy(land);
    }
}

static void fire(void *subject) {
    struct island_stage *stage = subject;
    const struct archipelago *course = stage->courses;
    uint64_t seed = 1;
    for (int i = 0; i < SHOTS; i++) {
        const vec3s gun = course->stroke[random_below(&seed, STROKE_POINTS)];
        stage->blocked +=
            keel_land_blocks(course->land, gun, course->stroke[random_below(&seed, STROKE_POINTS)]);
    }
}

static void time_replanning(struct island_stage *stage, const char *name) {
    const struct timing timing = time_both(replan, empty_frame, stage);
    const double frames = timing.first / COURSES / timing.second;
    printf("| %s | %s | %.2f (of %s) | %zu of %d | 10, %s |\n", name,
           duration(timing.first / COURSES).text, frames, duration(timing.second).text,
           COURSES - stage->blocked, COURSES, verdict(frames <= 10));
}

static void time_islands(void) {
    struct island_stage *stage = allocate(1, sizeof *stage);
    struct problem problem;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "0");
    insist(display_open(&stage->display, 1280, 720, &problem), problem.text);
    uint64_t seed = 5;
    for (int i = 0; i < COURSES; i++) {
        line_with_islands(&stage->courses[i], &seed);
    }
    printf("\n| A re-plan of 1,500 points among 64 islands of %d | Time | In empty frames | Clear "
           "| Goal |\n|---|---|---|---|---|\n",
           SHORE_POINTS);
    stage->options = keel_plan_default();
    time_replanning(stage, "chain");
    stage->options.tangents = KEEL_TANGENTS_FIT;
    stage->options.jitter = 2;
    time_replanning(stage, "fit, with 2 m of jitter");
    stage->options.turn_radius = 15;
    time_replanning(stage, "the same, with a turning radius of 15 m");
    printf("\nA line of fire among them takes %s.\n",
           duration(time_both(fire, empty_frame, stage).first / SHOTS).text);
    for (int i = 0; i < COURSES; i++) {
        keel_land_destroy(stage->courses[i].land);
    }
    display_close(&stage->display);
    free(stage);
}

int main(int argc, char **argv) {
    struct strokes strokes = strokes_load(argc > 1 ? argv[1] : NULL);
    printf(
        "An island where the chain strays most, if there is room, for %zu strokes of %s:\n\n"
        "| Tangents | Cleared | By raising max_waypoints | Mean waypoints | By raising | Goal |\n"
        "|---|---|---|---|---|---|\n",
        strokes.count, strokes.source);
    count_waypoints(&strokes, KEEL_TANGENTS_CHAIN);
    count_waypoints(&strokes, KEEL_TANGENTS_FIT);
    puts("\nWith a turning radius of 12% of the diagonal, and the island where that route strays "
         "most:\n\n| Tangents | Cleared | Goal |\n|---|---|---|");
    count_with_radius(&strokes, KEEL_TANGENTS_CHAIN);
    count_with_radius(&strokes, KEEL_TANGENTS_FIT);
    strokes_free(&strokes);
    time_islands();
}
