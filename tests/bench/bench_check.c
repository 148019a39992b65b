/* Checking a million rows, beside only reading them and converting their numbers. */
#include "bench.h"
#include "check_file.h"
#include "scene_file.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROWS = 1000000, NUMBERS = 10, ROUNDS = 5 };

static const char SCENE[] = "{\"points\": [[-90, -20], [-30, 60], [40, -50], [100, 30]], "
                            "\"mode\": \"waypoints\", \"at_end\": \"pingpong\"}";

struct job {
    const char *name;
    bool as_json, has_scene;
    double pace; /* of the unit, against the scene's ship */
};

static FILE *write_log(const struct job *job, const struct planned_scene *planned) {
    static const char *const NAMES[NUMBERS] = {"time", "x",  "y",  "z",  "hx",
                                               "hy",   "hz", "tx", "ty", "tz"};
    const vec3s target = {{10.5f, 0, 7.25f}};
    FILE *log = tmpfile();
    insist(log, "no temporary file");
    fputs(job->as_json ? "" : "time,x,y,z,hx,hy,hz,tx,ty,tz,side\n", log);
    for (int row = 0; row < ROWS; row++) {
        const keel_pose unit = planned_motion(planned, FIRST_SHIP, job->pace * row / 60).pose;
        const vec3s vectors[] = {unit.position, unit.heading, target};
        for (int i = 0; i < NUMBERS; i++) {
            if (job->as_json) {
                fprintf(log, "%s\"%s\":", i == 0 ? "{" : "", NAMES[i]);
            }
            fprintf(log, "%.4f,", i == 0 ? row / 60.0 : vectors[(i - 1) / 3].raw[(i - 1) % 3]);
        }
        fprintf(log, job->as_json ? "\"side\":\"%s\"}\n" : "%s\n",
                keel_side_name(keel_side_of(unit.position, unit.heading, target)));
    }
    return log;
}

/* The least that any reader does: fgets, and strtod on each number. */
static void read_and_convert(FILE *log, bool as_json) {
    char line[256];
    double sum = 0;
    while (fgets(line, sizeof line, log)) {
        char *at = line;
        for (int i = 0; i < NUMBERS && (!as_json || (at = strchr(at, ':'))); i++) {
            sum += strtod(at + (as_json || i > 0), &at);
        }
    }
    insist(sum > ROWS, "the numbers were not read");
}

static void check(FILE *log, const struct job *job, const struct planned_scene *planned) {
    struct log_checking checking = {&(struct log_options){0}, job->has_scene ? planned : NULL};
    insist(check_log(log, &checking), checking.problem.text);
    insist(checking.report.rows == ROWS && (checking.report.wrong_rows == 0) == (job->pace == 1),
           "the report is wrong");
}

static void run(const struct job *job, const struct planned_scene *planned) {
    FILE *log = write_log(job, planned);
    double seconds[2][ROUNDS];
    for (int turn = 0; turn < 2 * ROUNDS; turn++) {
        insist(fseek(log, 0, SEEK_SET) == 0, "cannot read the log again");
        const clock_t start = clock();
        if (turn % 2) {
            check(log, job, planned);
        } else {
            read_and_convert(log, job->as_json);
        }
        seconds[turn % 2][turn / 2] = (double)(clock() - start) / CLOCKS_PER_SEC;
    }
    fclose(log);
    const double reading = percentile(seconds[0], ROUNDS, 0.5);
    const double checking = percentile(seconds[1], ROUNDS, 0.5);
    printf("| %s | %s | %s | %.2f | %s |\n", job->name, duration(reading).text,
           duration(checking).text, checking / reading, verdict(checking <= 3 * reading));
}

int main(void) {
    static const struct job JOBS[] = {{"CSV", false, false, 1},
                                      {"JSON Lines", true, false, 1},
                                      {"CSV, with a scene", false, true, 1},
                                      {"CSV, with a scene, out of pace", false, true, 1.3}};
    static struct scene_reading reading;
    static struct planned_scene planned;
    insist(scene_parse(SCENE, strlen(SCENE), &reading) &&
               planned_update(&planned, &reading.scene, &reading.problem),
           reading.problem.text);
    puts("| A million rows, in processor time | fgets and strtod | check | Ratio | Goal: 3 |\n"
         "|---|---|---|---|---|");
    for (size_t i = 0; i < COUNT_OF(JOBS); i++) {
        run(&JOBS[i], &planned);
    }
    planned_free(&planned);
    scene_free(&reading.scene);
    return 0;
}
