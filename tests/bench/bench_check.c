/* Checking a million rows, beside only reading them and converting their numbers. */
#include "bench.h"
#include "log_check.h"
#include "scene_file.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROWS = 1000000, NUMBERS = 10, LOG_ROUNDS = 5, FLEET = 100, FLEET_NUMBERS = 7 };

static const char SCENE[] = "{\"points\": [[-90, -20], [-30, 60], [40, -50], [100, 30]], "
                            "\"mode\": \"waypoints\", \"at_end\": \"pingpong\"}";

struct job {
    const char *name;
    bool as_json, has_scene;
    bool is_fleet;
    double pace; /* of the unit, against the scene's ship */
};

/* Ships on circles of their own, each with a yaw and a boolean. */
static void write_fleet(FILE *log) {
    fputs("time,ship_id,x,z,yaw,tx,tz,is_left\n", log);
    for (int row = 0; row < ROWS; row++) {
        const int ship = row % FLEET;
        const int frame = row / FLEET;
        const double angle = ship + frame / 600.0;
        const double x = 3 * ship + 80 * sin(angle);
        const double z = 80 * cos(angle);
        const bool is_left = cos(angle) * (7.25 - z) + sin(angle) * (10.5 - x) > 0;
        fprintf(log, "%.4f,%d,%.4f,%.4f,%.4f,10.5000,7.2500,%s\n", frame / 60.0, ship, x, z,
                fmod(angle / DEGREE + 90, 360), is_left ? "true" : "false");
    }
}

static FILE *write_log(const struct job *job, const struct planned_scene *planned) {
    static const char *const NAMES[NUMBERS] = {"time", "x",  "y",  "z",  "hx",
                                               "hy",   "hz", "tx", "ty", "tz"};
    const vec3s target = {{10.5f, 0, 7.25f}};
    FILE *log = tmpfile();
    insist(log, "no temporary file");
    if (job->is_fleet) {
        write_fleet(log);
        return log;
    }
    fputs(job->as_json ? "" : "time,x,y,z,hx,hy,hz,tx,ty,tz,side\n", log);
    for (int row = 0; row < ROWS; row++) {
        const keel_pose unit =
            planned_motion(planned, scene_ship(&planned->scene, 0), job->pace * row / 60).pose;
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
static void read_and_convert(FILE *log, const struct job *job) {
    const bool as_json = job->as_json;
    const int numbers = job->is_fleet ? FLEET_NUMBERS : NUMBERS;
    char line[256];
    double sum = 0;
    while (fgets(line, sizeof line, log)) {
        char *at = line;
        for (int i = 0; i < numbers && (!as_json || (at = strchr(at, ':'))); i++) {
            sum += strtod(at + (as_json || i > 0), &at);
        }
    }
    insist(sum > ROWS, "the numbers were not read");
}

static void check(FILE *log, const struct job *job, const struct planned_scene *planned) {
    struct log_checking checking = {&(struct log_options){.has_axes = true},
                                    job->has_scene ? planned : NULL};
    insist(check_log(log, &checking), checking.problem.text);
    insist(checking.report.rows == ROWS && (checking.report.wrong_rows == 0) == (job->pace == 1),
           "the report is wrong");
    insist(checking.report.unit_count == (job->is_fleet ? FLEET : 0), "units were missed");
    log_report_free(&checking.report);
}

static void run(const struct job *job, const struct planned_scene *planned) {
    FILE *log = write_log(job, planned);
    double seconds[2][LOG_ROUNDS];
    for (int turn = 0; turn < 2 * LOG_ROUNDS; turn++) {
        insist(fseek(log, 0, SEEK_SET) == 0, "cannot read the log again");
        const clock_t start = clock();
        if (turn % 2) {
            check(log, job, planned);
        } else {
            read_and_convert(log, job);
        }
        seconds[turn % 2][turn / 2] = (double)(clock() - start) / CLOCKS_PER_SEC;
    }
    fclose(log);
    const double reading = percentile(seconds[0], LOG_ROUNDS, 0.5);
    const double checking = percentile(seconds[1], LOG_ROUNDS, 0.5);
    printf("| %s | %s | %s | %.2f | %s |\n", job->name, duration(reading).text,
           duration(checking).text, checking / reading, verdict(checking <= 3 * reading));
}

int main(void) {
    static const struct job JOBS[] = {
        {"CSV", .pace = 1},
        {"JSON Lines", .as_json = true, .pace = 1},
        {"CSV, 100 ships with a yaw", .is_fleet = true, .pace = 1},
        {"CSV, with a scene", .has_scene = true, .pace = 1},
        {"CSV, with a scene, out of pace", .has_scene = true, .pace = 1.3}};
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
