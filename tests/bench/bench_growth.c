/* How the cost of a stroke grows with its waypoints, and with its points. */
#include "allocations.h"
#include "lone_plan.h"
#include "plan.h"
#include "samples.h"
#include "scene_file.h"

#include <stdio.h>
#include <stdlib.h>

enum { FEW_WAYPOINTS = 3, MAX_TIMES_AS_LONG = 10 };

static void wander(vec3s *points, size_t count) {
    uint64_t seed = 6;
    wandering_stroke(&seed, points, count);
}

/* Round and round a polygon, `skip` corners at a step. Each corner is missed by up to `shake`. */
static void retrace(vec3s *points, size_t count, size_t corners, size_t skip, double shake) {
    uint64_t seed = 7;
    for (size_t i = 0; i < count; i++) {
        const double angle = 2 * M_PI * (double)(i * skip % corners) / (double)corners;
        const vec3s miss = random_point(&seed, shake, 0);
        points[i] = ground(100 * cos(angle) + miss.x, 70 * sin(angle) + miss.z);
    }
}

static void triangle(vec3s *points, size_t count) {
    retrace(points, count, 3, 1, 0);
}

static void shaky_triangle(vec3s *points, size_t count) {
    retrace(points, count, 3, 1, 1);
}

static void polygon(vec3s *points, size_t count) {
    retrace(points, count, 40, 1, 0);
}

static void pentagram(vec3s *points, size_t count) {
    retrace(points, count, 5, 2, 0);
}

static void dense_star(vec3s *points, size_t count) {
    retrace(points, count, 1009, 400, 0);
}

static void scribble(vec3s *points, size_t count) {
    uint64_t seed = 8;
    for (size_t i = 0; i < count; i++) {
        points[i] = random_point(&seed, 100, 0);
    }
}

static const struct shape {
    const char *name;
    void (*fill)(vec3s *points, size_t count);
    bool shows_growth;
} SHAPES[] = {{"hand-like", wander, true},
              {"zigzag", zigzag_stroke, true},
              {"spiral", spiral_stroke, true},
              {"retraced triangle", triangle, true},
              {"the same, by a shaky hand", shaky_triangle},
              {"retraced polygon of 40 sides", polygon},
              {"retraced star of 5 points", pentagram},
              {"retraced star of 1,009 points", dense_star},
              {"scribble", scribble, true}};

static struct scene *scene_of(const struct shape *shape, size_t count, int waypoints,
                              keel_tangents tangents) {
    struct scene *scene = allocate(1, sizeof *scene);
    scene_start(scene);
    insist(course_reserve(&scene->units[scene_ship(scene, 0)].course, count), "out of memory");
    shape->fill(scene->units[scene_ship(scene, 0)].course.points, count);
    scene->units[scene_ship(scene, 0)].course.point_count = count;
    scene->units[scene_ship(scene, 0)].course.max_waypoints = waypoints;
    scene->units[scene_ship(scene, 0)].course.tangents = (int)tangents;
    return scene;
}

static void discard(struct scene *scene) {
    scene_free(scene);
    free(scene);
}

static void plan_scene(void *subject) {
    const struct scene *scene = subject;
    plan_alone(&scene->units[scene_ship(scene, 0)].course);
}

static void simplify_wholly(void *subject) {
    const struct scene *scene = subject;
    const struct course *course = &scene->units[scene_ship(scene, 0)].course;
    size_t kept = 0;
    keel_simplify(course->points, course->point_count, (keel_simplify_options){SIZE_MAX, 1}, NULL,
                  NULL, &kept);
}

struct file {
    char *text;
    size_t size;
};

static struct file file_of(const struct shape *shape, int waypoints, keel_tangents tangents) {
    struct scene *scene = scene_of(shape, MAX_POINTS, waypoints, tangents);
    struct file file = {0};
    FILE *stream = open_memstream(&file.text, &file.size);
    insist(stream, "out of memory");
    scene_write(stream, scene);
    fclose(stream);
    discard(scene);
    return file;
}

static void read_and_plan(void *subject) {
    const struct file *file = subject;
    struct scene_reading *reading = allocate(1, sizeof *reading);
    insist(scene_parse(file->text, file->size, reading), reading->problem.text);
    plan_scene(&reading->scene);
    scene_free(&reading->scene);
    free(reading);
}

/* One job, on a lesser and a greater subject. */
struct pair {
    work *job;
    void *lesser, *greater;
};

static void on_lesser(void *subject) {
    const struct pair *pair = subject;
    pair->job(pair->lesser);
}

static void on_greater(void *subject) {
    const struct pair *pair = subject;
    pair->job(pair->greater);
}

/* Returns the ratio. */
static double print_waypoints_cell(const struct shape *shape, keel_tangents tangents) {
    struct file few = file_of(shape, FEW_WAYPOINTS, tangents);
    struct file most = file_of(shape, MAX_WAYPOINTS, tangents);
    const struct timing timing =
        time_both(on_lesser, on_greater, &(struct pair){read_and_plan, &few, &most});
    printf(" %s, %.1f× |", duration(timing.second).text, timing.second / timing.first);
    free(few.text);
    free(most.text);
    return timing.second / timing.first;
}

static void report_waypoints(void) {
    puts("Time to read and plan 100,000 points at 256 waypoints, and how many times that at 3:\n\n"
         "| Stroke | Chained | Fitted |\n|---|---|---|");
    double worst = 0;
    for (const struct shape *shape = SHAPES; shape < SHAPES + LENGTH_OF(SHAPES); shape++) {
        printf("| %s |", shape->name);
        worst = fmax(worst, print_waypoints_cell(shape, KEEL_TANGENTS_CHAIN));
        worst = fmax(worst, print_waypoints_cell(shape, KEEL_TANGENTS_FIT));
        putchar('\n');
        fflush(stdout);
    }
    printf("\nThe worst is %.1f×. The goal is %d×: %s.\n", worst, MAX_TIMES_AS_LONG,
           verdict(worst <= MAX_TIMES_AS_LONG));
}

static double bytes_for(work *job, struct pair *pair) {
    const size_t before = allocated_bytes();
    job(pair);
    return (double)(allocated_bytes() - before);
}

static void print_points_cell(const struct shape *shape, work *job, int waypoints,
                              keel_tangents tangents) {
    struct pair pair = {job, scene_of(shape, MAX_POINTS / 10, waypoints, tangents),
                        scene_of(shape, MAX_POINTS, waypoints, tangents)};
    const struct timing timing = time_both(on_lesser, on_greater, &pair);
    printf(" %s, %.1f×, %.1f× |", duration(timing.second).text, timing.second / timing.first,
           bytes_for(on_greater, &pair) / bytes_for(on_lesser, &pair));
    discard(pair.lesser);
    discard(pair.greater);
}

static void report_points(void) {
    puts("\nTime at 100,000 points, then the growth of time and of memory from 10,000:\n\n"
         "| Stroke | Plan: 3 waypoints | 3, fitted | 256, fitted | Simplify by tolerance alone |\n"
         "|---|---|---|---|---|");
    for (const struct shape *shape = SHAPES; shape < SHAPES + LENGTH_OF(SHAPES); shape++) {
        if (shape->shows_growth) {
            printf("| %s |", shape->name);
            print_points_cell(shape, plan_scene, FEW_WAYPOINTS, KEEL_TANGENTS_CHAIN);
            print_points_cell(shape, plan_scene, FEW_WAYPOINTS, KEEL_TANGENTS_FIT);
            print_points_cell(shape, plan_scene, MAX_WAYPOINTS, KEEL_TANGENTS_FIT);
            print_points_cell(shape, simplify_wholly, FEW_WAYPOINTS, KEEL_TANGENTS_CHAIN);
            putchar('\n');
            fflush(stdout);
        }
    }
}

int main(void) {
    report_waypoints();
    report_points();
}
