/* How closely three waypoints follow a set of strokes. */
#include "bench.h"
#include "plan.h"
#include "samples.h"
#include "scene_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { GENERATED_STROKES = 500, GENERATED_POINTS = 150 };

/* Percentages of each stroke's diagonal, by enum tangents. */
struct results {
    double *deviations[2];
    size_t count, capacity;
};

static void measure(struct results *results, struct scene *scene) {
    struct plan plan = {0};
    struct problem problem;
    const bool full = results->count == results->capacity;
    results->capacity = full ? 2 * results->capacity + 64 : results->capacity;
    scene->mode = MODE_STROKE;
    scene->max_waypoints = 3;
    for (scene->tangents = 0; scene->tangents < 2; scene->tangents++) {
        double **list = &results->deviations[scene->tangents];
        double *grown = full ? realloc(*list, results->capacity * sizeof **list) : *list;
        insist(grown, "out of memory");
        *list = grown;
        insist(plan_build(&plan, scene, &problem), problem.text);
        grown[results->count] = 100 * plan_relative_deviation(&plan);
    }
    results->count++;
    plan_free(&plan);
    scene_free(scene);
}

static void measure_file(struct results *results, const char *path) {
    FILE *stream = fopen(path, "rb");
    struct problem problem;
    problem_set(&problem, "%s: %s", path, strerror(errno));
    insist(stream, problem.text);
    char *line = NULL;
    size_t room = 0;
    for (size_t number = 1; getline(&line, &room, stream) >= 0; number++) {
        struct scene_reading reading = {0};
        if (line[strspn(line, " \t\r\n")]) {
            const bool read = scene_parse(line, strlen(line), &reading);
            problem_set(&problem, "%s: scene on line %zu: %s", path, number, reading.problem.text);
            insist(read, problem.text);
            measure(results, &reading.scene);
        }
    }
    free(line);
    fclose(stream);
}

/* The one argument is a file with a scene on each line. With none, the strokes are generated. */
int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : NULL;
    struct results results = {0};
    uint64_t seed = 7;
    if (path) {
        measure_file(&results, path);
    }
    while (!path && results.count < GENERATED_STROKES) {
        struct scene scene = scene_default();
        insist(scene_reserve(&scene, GENERATED_POINTS), "out of memory");
        scene.point_count = GENERATED_POINTS;
        wandering_stroke(&seed, scene.points, GENERATED_POINTS);
        measure(&results, &scene);
    }
    insist(results.count > 0, "the file has no strokes");
    printf("Deviation at three waypoints, as a share of the diagonal, over %zu %s%s:\n\n"
           "| Tangents | Median | 90th percentile |\n|---|---|---|\n",
           results.count, path ? "strokes of " : "generated strokes", path ? path : "");
    for (int tangents = 0; tangents < 2; tangents++) {
        double *list = results.deviations[tangents];
        printf("| %s | %.1f%% | %.1f%% |\n", FIELDS[FIELD_TANGENTS].words[tangents],
               percentile(list, results.count, 0.5), percentile(list, results.count, 0.9));
        free(list);
    }
}
