/* How cost grows from 10,000 points to 100,000. */
#include "allocations.h"
#include "bench.h"
#include "plan.h"
#include "samples.h"

#include <stdio.h>

enum { SMALL = 10000, LARGE = 100000 };

struct pair {
    struct scene scenes[2];
    work *job;
};

static void plan_scene(void *scene) {
    struct plan plan = {0};
    struct problem problem;
    insist(plan_build(&plan, scene, &problem), problem.text);
    plan_free(&plan);
}

static void simplify_wholly(void *subject) {
    const struct scene *scene = subject;
    size_t kept = 0;
    keel_simplify(scene->points, scene->point_count, (keel_simplify_options){SIZE_MAX, 1}, NULL,
                  NULL, &kept);
}

static void on_small(void *subject) {
    struct pair *pair = subject;
    pair->job(&pair->scenes[0]);
}

static void on_large(void *subject) {
    struct pair *pair = subject;
    pair->job(&pair->scenes[1]);
}

static double bytes_for(work *job, struct pair *pair) {
    const size_t before = allocated_bytes();
    job(pair);
    return (double)(allocated_bytes() - before);
}

static void print_cell(struct pair *pair, work *job, int waypoints, enum tangents tangents) {
    pair->job = job;
    for (int i = 0; i < 2; i++) {
        pair->scenes[i].max_waypoints = waypoints;
        pair->scenes[i].tangents = (int)tangents;
    }
    const struct timing timing = time_both(on_small, on_large, pair);
    printf(" %s, %.1f×, %.1f× |", duration(timing.second).text, timing.second / timing.first,
           bytes_for(on_large, pair) / bytes_for(on_small, pair));
}

static void wander(vec3s *points, size_t count) {
    uint64_t seed = 6;
    wandering_stroke(&seed, points, count);
}

int main(void) {
    static const struct {
        const char *name;
        void (*fill)(vec3s *points, size_t count);
    } SHAPES[] = {{"hand-like", wander}, {"zigzag", zigzag_stroke}, {"spiral", spiral_stroke}};
    puts("Time at 100,000 points, then the growth of time and of memory from 10,000:\n\n"
         "| Stroke | Plan: 3 waypoints | 3, fitted | 256, fitted | Simplify by tolerance alone |\n"
         "|---|---|---|---|---|");
    for (size_t shape = 0; shape < LENGTH_OF(SHAPES); shape++) {
        struct pair pair = {{scene_default(), scene_default()}};
        for (int i = 0; i < 2; i++) {
            struct scene *scene = &pair.scenes[i];
            scene->point_count = i == 0 ? SMALL : LARGE;
            insist(scene_reserve(scene, scene->point_count), "out of memory");
            SHAPES[shape].fill(scene->points, scene->point_count);
        }
        printf("| %s |", SHAPES[shape].name);
        print_cell(&pair, plan_scene, 3, TANGENTS_CHAIN);
        print_cell(&pair, plan_scene, 3, TANGENTS_FIT);
        print_cell(&pair, plan_scene, MOST_WAYPOINTS, TANGENTS_FIT);
        print_cell(&pair, simplify_wholly, 3, TANGENTS_CHAIN);
        putchar('\n');
        scene_free(&pair.scenes[0]);
        scene_free(&pair.scenes[1]);
    }
}
