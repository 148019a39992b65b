/* The topics in which something moves or reloads. */
#include "samples.h"
#include "topics.h"
#include "values.h"

static struct track track;

/* Lays the track, and returns the fields that describe a passage along it. */
static json_t *begin_passage(keel_sailing sailing) {
    static const char *const ENDINGS[] = {"stop", "loop", "pingpong"};
    const struct points arch = {3, {ground(0, 0), ground(40, 30), ground(80, 0)}};
    model_chain(&arch, (keel_plan_options){.tangent_size = KEEL_AUTO_SIZE}, &track);
    return json_pack("{sosososososs}", "waypoints", point_list(arch.at, arch.count), "speed",
                     number(sailing.speed), "acceleration", number(sailing.acceleration),
                     "start_speed", number(sailing.start_speed), "head_start",
                     number(sailing.head_start), "at_end", ENDINGS[sailing.at_end]);
}

static json_t *motion_at(double time, keel_motion motion) {
    return with(json_pack("{sososo}", "time", number(time), "distance", number(motion.distance),
                          "speed", number(motion.speed)),
                pose_fields(motion.pose));
}

json_t *passage_answers(void) {
    const keel_sailing cases[] = {
        {.speed = 10, .acceleration = 2, .start_speed = 4},
        {.speed = 8, .acceleration = 4, .start_speed = 20, .at_end = KEEL_END_LOOP},
        {.speed = 12, .head_start = 1.5, .at_end = KEEL_END_PINGPONG}};
    const double times[] = {0, 2, 6, 11, 20};
    json_t *answers = json_array();
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        json_t *answer = begin_passage(cases[i]);
        json_t *motions = json_array();
        for (size_t k = 0; k < LENGTH_OF(times); k++) {
            json_array_append_new(motions,
                                  motion_at(times[k], model_motion(&track, cases[i], times[k])));
        }
        const double middle = model_time_at(&track, cases[i], model_curve_start(&track, 1));
        const double end = model_time_at(&track, cases[i], track.length);
        json_array_append_new(answers,
                              with(answer, json_pack("{sososo}", "passes_middle", number(middle),
                                                     "arrival", number(end), "motions", motions)));
    }
    return answers;
}

/* In each burst the battery starts loaded, so salvo k falls on the first frame that is at least k
 * reloads after the burst's first. */
static json_t *battery_answer(double reload, double step) {
    const int bursts[2][2] = {{0, 16}, {40, 50}};
    json_t *fired = json_array();
    for (size_t i = 0; i < LENGTH_OF(bursts); i++) {
        for (int k = 0; bursts[i][0] + ceil(k * reload / step) <= bursts[i][1]; k++) {
            json_array_append_new(fired, number(bursts[i][0] + ceil(k * reload / step)));
        }
    }
    return json_pack("{sosos[[ii][ii]]so}", "reload", number(reload), "step", number(step), "asked",
                     bursts[0][0], bursts[0][1], bursts[1][0], bursts[1][1], "fired", fired);
}

json_t *battery_answers(void) {
    return json_pack("[oo]", battery_answer(0.5, 0.125), battery_answer(0.28125, 0.125));
}

static json_t *intercept_fields(vec3s gun, double shell_speed, keel_intercept found) {
    return json_pack("{sosososo}", "gun", point(gun), "shell_speed", number(shell_speed), "aim",
                     found.found ? point(found.aim) : json_null(), "flight",
                     found.found ? number(found.flight) : json_null());
}

/* Across the gun's line; faster than the shell but closing, which meets it twice; and getting away.
 */
json_t *steady_intercept_answers(void) {
    const vec3s velocities[] = {ground(12, -5), ground(10, -70), ground(10, 70)};
    const vec3s gun = ground(5, -10);
    const vec3s target = {{-20, 3, 90}};
    json_t *answers = json_array();
    for (size_t i = 0; i < LENGTH_OF(velocities); i++) {
        const keel_intercept found = model_intercept_steady(gun, 40, target, velocities[i]);
        json_array_append_new(answers, with(json_pack("{soso}", "target", point(target), "velocity",
                                                      point(velocities[i])),
                                            intercept_fields(gun, 40, found)));
    }
    return answers;
}

/* The target rounds its bend while the first shell flies, and turns back during the second. */
json_t *passage_intercept_answers(void) {
    const keel_sailing sailing = {.speed = 12, .at_end = KEEL_END_PINGPONG};
    const vec3s gun = ground(30, -60);
    const double times[] = {3, 7.5};
    json_t *answers = json_array();
    for (size_t i = 0; i < LENGTH_OF(times); i++) {
        json_t *answer = begin_passage(sailing);
        json_object_set_new(answer, "time", number(times[i]));
        const keel_intercept found = model_intercept_track(gun, 40, &track, sailing, times[i]);
        json_array_append_new(answers, with(answer, intercept_fields(gun, 40, found)));
    }
    return answers;
}

static double compass_degrees(double east, double north) {
    return atan2(east, north) * 180 / M_PI;
}

static json_t *mount_answer(keel_mount mount, vec3s target, vec3s velocity) {
    const keel_pose hull = {ground(10, -20), ground(0.6, 0.8)};
    const double yaw = atan2(0.6, 0.8);
    const vec3s from = ground(hull.position.x + mount.forward * sin(yaw) + mount.right * cos(yaw),
                              hull.position.z + mount.forward * cos(yaw) - mount.right * sin(yaw));
    const keel_intercept found = model_intercept_steady(from, 40, target, velocity);
    const double compass = compass_degrees(found.aim.x - from.x, found.aim.z - from.z);
    const double off = remainder(compass - compass_degrees(0.6, 0.8) - mount.bearing, 360);
    const char *state = fabs(off) > mount.arc / 2                              ? "out of arc"
                        : model_ground_distance(from, found.aim) > mount.range ? "out of range"
                                                                               : "ready";
    json_t *answer =
        with(pose_fields(hull), json_pack("{sosos[oo]sososo}", "bearing", number(mount.bearing),
                                          "arc", number(mount.arc), "offset", number(mount.right),
                                          number(mount.forward), "range", number(mount.range),
                                          "target", point(target), "velocity", point(velocity)));
    return with(with(answer, intercept_fields(from, 40, found)),
                json_pack("{soss}", "off_bearing", number(off), "state", state));
}

/* A bow gun and a target that is ahead of the centre but abeam of the gun; a stern gun, across
 * ±180°; a target that is in the arc only once it is led; and one that sails out of range. */
json_t *mount_answers(void) {
    const vec3s still = ground(0, 0);
    return json_pack("[oooo]",
                     mount_answer((keel_mount){0, 90, 0, 10, 150}, ground(20, -13), still),
                     mount_answer((keel_mount){180, 60, -2, -8, 150}, ground(-45, -60), still),
                     mount_answer((keel_mount){-90, 30, -3, 2, 150}, ground(-60, 0), ground(6, 14)),
                     mount_answer((keel_mount){45, 360, 1, 4, 80}, ground(80, -10), ground(12, 0)));
}

/* The follower is astern of the start, on the bend, and at rest; and then still on the last lap
 * after its leader has jumped back. */
json_t *line_answers(void) {
    const keel_sailing cases[] = {{.speed = 10, .acceleration = 2},
                                  {.speed = 12, .head_start = 1.5, .at_end = KEEL_END_LOOP}};
    const double times[] = {0, 3, 8, 20};
    const double gap = 30;
    json_t *answers = json_array();
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        json_t *answer = begin_passage(cases[i]);
        json_t *poses = json_array();
        for (size_t k = 0; k < LENGTH_OF(times); k++) {
            const double sailed = cases[i].at_end == KEEL_END_LOOP
                                      ? cases[i].speed * (times[k] + cases[i].head_start)
                                      : model_motion(&track, cases[i], times[k]).distance;
            keel_pose pose = model_pose(&track, fmod(fmax(sailed - gap, 0), track.length));
            const double astern = fmax(gap - sailed, 0);
            pose.position = ground(pose.position.x - astern * pose.heading.x,
                                   pose.position.z - astern * pose.heading.z);
            json_array_append_new(
                poses, with(json_pack("{so}", "time", number(times[k])), pose_fields(pose)));
        }
        json_array_append_new(
            answers, with(answer, json_pack("{soso}", "gap", number(gap), "poses", poses)));
    }
    return answers;
}

/* The loop on the library page, with its settings and keel's default guns. */
enum { FRAMES_A_SECOND = 32, SECONDS = 30, SHELL_SPEED = 120, ARC = 160, RANGE = 150, RELOAD = 2 };

struct game {
    keel_sailing sailing;
    keel_motion now;
    double time, ordered_at;
    double loaded_at[2];
    json_t *orders, *motions, *salvos;
};

static void give_order(struct game *game, struct points stroke) {
    const keel_pose pose = game->now.pose;
    json_array_append_new(game->orders, json_pack("{soso}", "time", number(game->time), "stroke",
                                                  point_list(stroke.at, stroke.count)));
    stroke.at[0] = pose.position;
    size_t indices[MAX_POINTS];
    const struct points waypoints = model_simplify(&stroke, (keel_simplify_options){3}, indices);
    const double heading = atan2f(pose.heading.x, pose.heading.z) * 180.0 / M_PI;
    model_chain(&waypoints,
                (keel_plan_options){.tangent_size = KEEL_AUTO_SIZE,
                                    .has_start_heading = true,
                                    .start_heading = heading},
                &track);
    game->sailing = (keel_sailing){.speed = 10, .acceleration = 2, .start_speed = game->now.speed};
    game->ordered_at = game->time;
}

static void fire_if_able(struct game *game, vec3s enemy, vec3s velocity) {
    const keel_pose ship = game->now.pose;
    const vec3s aim = model_intercept_steady(ship.position, SHELL_SPEED, enemy, velocity).aim;
    const int side = reference_side(ship.position, ship.heading, enemy);
    const double off_bow = reference_degrees_between(
        ship.heading, (struct precise){aim.x - ship.position.x, 0, aim.z - ship.position.z});
    if (side == reference_side(ship.position, ship.heading, aim) &&
        fabs(off_bow - 90) <= ARC / 2.0 && model_ground_distance(ship.position, aim) <= RANGE &&
        game->time >= game->loaded_at[side > 0]) {
        game->loaded_at[side > 0] = game->time + RELOAD;
        json_array_append_new(game->salvos, json_pack("{sososo}", "time", number(game->time),
                                                      "side", side_word(side), "aim", point(aim)));
    }
}

/* The enemy comes into range, and crosses the bow. The second order turns the ship away. */
json_t *game_answers(void) {
    const vec3s enemy = ground(170, 80);
    const vec3s velocity = ground(-6, 1);
    struct game game = {.orders = json_array(), .motions = json_array(), .salvos = json_array()};
    give_order(&game,
               (struct points){4, {ground(0, 0), ground(5, 40), ground(30, 75), ground(110, 70)}});
    for (int frame = 1; frame <= SECONDS * FRAMES_A_SECOND; frame++) {
        game.time = (double)frame / FRAMES_A_SECOND;
        game.now = model_motion(&track, game.sailing, game.time - game.ordered_at);
        fire_if_able(&game,
                     ground(enemy.x + velocity.x * game.time, enemy.z + velocity.z * game.time),
                     velocity);
        if (frame % (3 * FRAMES_A_SECOND) == 0) {
            json_array_append_new(game.motions, motion_at(game.time, game.now));
        }
        if (frame == 9 * FRAMES_A_SECOND) {
            give_order(&game,
                       (struct points){
                           4, {ground(15, 60), ground(55, 70), ground(85, 55), ground(90, -20)}});
        }
    }
    return json_pack("[{sosisososososo}]", "step", number(1.0 / FRAMES_A_SECOND), "frames",
                     SECONDS * FRAMES_A_SECOND, "enemy", point(enemy), "velocity", point(velocity),
                     "orders", game.orders, "motions", game.motions, "salvos", game.salvos);
}
