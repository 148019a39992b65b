/* A small game on keel's two files: 2,000 ships in 400 lines fight among 200 islands. It prints the
 * fleet's hash at the end.
 *
 *     battle              plays it all
 *     battle save FILE    plays the first half, and saves
 *     battle load FILE    plays the rest
 *
 * The fleet is its whole state. Its dice are thrown afresh from each turn's number, and its inputs
 * are whole numbers, so that any difference is keel's. Battle.cs is the same game. */
#include <keel/keel.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SEAS = 200, SEAS_IN_A_ROW = 20, SEA_WIDTH = 700, LINE = 5, SHIPS = SEAS * 2 * LINE };
enum { TURNS = 600, ORDERS_IN_A_TURN = 4, STROKE = 24, SHORE = 6, SALVOS_TO_SINK = 150 };
static const double TURN_SECONDS = 0.5;

static uint64_t dice;

static int roll(int sides) {
    dice = dice * 6364136223846793005U + 1442695040888963407U;
    return (int)((dice >> 33) % (uint64_t)sides);
}

static void check(keel_status status) {
    if (status != KEEL_OK) {
        fprintf(stderr, "battle: %s\n", keel_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static vec3s in_sea(int sea, int x, int z) {
    const int row = sea / SEAS_IN_A_ROW;
    return (vec3s){{(float)(sea % SEAS_IN_A_ROW * SEA_WIDTH + x), 0, (float)(row * SEA_WIDTH + z)}};
}

static keel_land *make_land(void) {
    static const int OUTLINE[SHORE][2] = {{4, 0}, {2, 3}, {-2, 3}, {-4, 0}, {-2, -3}, {2, -3}};
    static vec3s shores[SEAS][SHORE];
    static keel_island islands[SEAS];
    dice = 1;
    for (int sea = 0; sea < SEAS; sea++) {
        for (int i = 0; i < SHORE; i++) {
            const int reach = 4 + roll(7);
            shores[sea][i] = in_sea(sea, OUTLINE[i][0] * reach, 120 + OUTLINE[i][1] * reach);
        }
        islands[sea] = (keel_island){shores[sea], SHORE};
    }
    keel_land *land = NULL;
    check(keel_land_create(islands, SEAS, &land));
    return land;
}

static keel_course any_course(void) {
    keel_course course = keel_course_default();
    course.plan.tangents = roll(4) > 0 ? KEEL_TANGENTS_FIT : KEEL_TANGENTS_CHAIN;
    course.plan.turn_radius = 12 + roll(14);
    course.sailing.speed = 6 + roll(9);
    course.sailing.acceleration = 1 + roll(3);
    course.turn_acceleration = 2 * roll(3);
    course.rudder_length = 5 * roll(3);
    return course;
}

/* A hand's wavering curve, in sixteenths of a metre. */
static keel_order any_stroke(keel_pose from, vec3s *stroke) {
    int x = (int)(from.position.x * 16);
    int z = (int)(from.position.z * 16);
    int along_x = (int)(from.heading.x * 200);
    int along_z = (int)(from.heading.z * 200);
    const int curl = roll(21) - 10;
    for (int i = 0; i < STROKE; i++) {
        const int bend = curl + roll(21) - 10;
        const int turned_x = along_x + along_z * bend / 64;
        along_z -= along_x * bend / 64;
        along_x = turned_x;
        x += along_x;
        z += along_z;
        stroke[i] = (vec3s){{(float)x / 16, 0, (float)z / 16}};
    }
    return keel_order_route(stroke, STROKE);
}

static keel_fleet *set_up(const keel_land *land) {
    keel_fleet *fleet = NULL;
    check(keel_fleet_create(land, &fleet));
    keel_mount guns[] = {keel_mount_broadside(KEEL_LEFT), keel_mount_broadside(KEEL_RIGHT),
                         keel_mount_default(0)};
    guns[0].reload = guns[1].reload = 4;
    guns[2].reload = 7;
    guns[2].forward = 5;
    guns[2].min_range = 30;
    for (int sea = 0; sea < SEAS; sea++) {
        keel_unit ships[2 * LINE];
        for (int i = 0; i < 2 * LINE; i++) {
            const keel_pose pose = {in_sea(sea, i < LINE ? -60 : 60, i % LINE * -30), {{0, 0, 1}}};
            check(keel_fleet_add(fleet, pose, any_course(), &ships[i]));
            check(keel_fleet_set_mounts(fleet, ships[i], guns, 2 + (size_t)roll(2)));
            vec3s stroke[STROKE];
            keel_order order =
                i % LINE == 0 ? any_stroke(pose, stroke) : keel_order_follow(ships[i - 1], 30);
            order.places = i % LINE > 0;
            check(keel_fleet_order(fleet, ships[i], order));
        }
        for (int i = 0; i < 2 * LINE; i++) {
            const keel_unit enemy = ships[(i + LINE) % (2 * LINE)];
            check(keel_fleet_order(fleet, ships[i], keel_order_engage(enemy)));
        }
    }
    return fleet;
}

/* To the first of four ships that are neighbours in the fleet's list. */
static keel_status give_any_order(keel_fleet *fleet, const keel_unit *ships) {
    keel_unit group[] = {ships[0], ships[1], ships[2], ships[3]};
    const keel_unit other = ships[1 + roll(3)];
    keel_motion own;
    keel_motion others;
    check(keel_fleet_motion(fleet, ships[0], &own));
    check(keel_fleet_motion(fleet, other, &others));
    vec3s stroke[STROKE];
    keel_order order = any_stroke(own.pose, stroke);
    switch (roll(10)) {
    case 0:
        return keel_fleet_queue(fleet, ships[0], order);
    case 1:
        return keel_fleet_order_many(fleet, group, 4, order);
    case 2:
        order.has_course = true;
        order.course = any_course();
        order.course.plan.closed = roll(2) > 0;
        order.course.sailing.at_end = roll(2) > 0 ? KEEL_END_LOOP : KEEL_END_PINGPONG;
        break;
    case 3:
        order = keel_order_route(&others.pose.position, 1);
        break;
    case 4:
        order = keel_order_follow(other, 20 + roll(20));
        break;
    case 5:
        order = keel_order_speed(roll(15));
        break;
    case 6:
        order = keel_order_engage(other);
        break;
    case 7:
        order = keel_order_stop();
        break;
    default:
        break;
    }
    return keel_fleet_order(fleet, ships[0], order);
}

/* The last bits of a shell's flight say whether it sinks its target. */
static void play_turn(keel_fleet *fleet, int turn) {
    static keel_unit ships[SHIPS];
    const int afloat = (int)keel_fleet_units(fleet, ships, SHIPS);
    dice = (uint64_t)turn * 0x9e3779b97f4a7c15U;
    for (int i = 0; i < ORDERS_IN_A_TURN; i++) {
        const keel_status status = give_any_order(fleet, ships + roll(afloat - 3));
        check(status == KEEL_ERROR_LEADER ? KEEL_OK : status);
    }
    check(keel_fleet_step(fleet, TURN_SECONDS));
    const keel_events events = keel_fleet_events(fleet);
    for (size_t i = 0; i < events.salvo_count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &events.salvos[i].shot.intercept.flight, sizeof bits);
        if (bits % SALVOS_TO_SINK == 1) {
            const keel_status status = keel_fleet_remove(fleet, events.salvos[i].target);
            check(status == KEEL_ERROR_NO_UNIT ? KEEL_OK : status);
        }
    }
}

static unsigned char saved[32 << 20];

static keel_fleet *load(const char *path, const keel_land *land) {
    FILE *file = fopen(path, "rb");
    const size_t size = file ? fread(saved, 1, sizeof saved, file) : 0;
    if (file) {
        fclose(file);
    }
    keel_fleet *fleet = NULL;
    check(keel_fleet_load(saved, size, land, &fleet));
    return fleet;
}

static bool save(const char *path, const keel_fleet *fleet) {
    const size_t size = keel_fleet_save(fleet, saved, sizeof saved);
    FILE *file = fopen(path, "wb");
    const bool written = file && size <= sizeof saved && fwrite(saved, 1, size, file) == size;
    return file && fclose(file) == 0 && written;
}

int main(int count, char **arguments) {
    const bool saves = count == 3 && strcmp(arguments[1], "save") == 0;
    const bool loads = count == 3 && !saves;
    keel_land *land = make_land();
    keel_fleet *fleet = loads ? load(arguments[2], land) : set_up(land);
    const int end = saves ? TURNS / 2 : TURNS;
    for (int turn = (int)(keel_fleet_time(fleet) / TURN_SECONDS); turn < end; turn++) {
        play_turn(fleet, turn);
    }
    const uint64_t hash = keel_fleet_hash(fleet);
    printf("%08x%08x, with %d ships afloat\n", (unsigned)(hash >> 32), (unsigned)hash,
           (int)keel_fleet_units(fleet, NULL, 0));
    const bool failed = saves && !save(arguments[2], fleet);
    keel_fleet_destroy(fleet);
    keel_land_destroy(land);
    return failed;
}
