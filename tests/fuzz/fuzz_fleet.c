/* Plays a battle, saves it, spoils the save and mends its checksum. Whatever still loads must play
 * on, and save again. Most random bytes fail at the first field, so the input is not the save, but
 * the orders that make it and the changes to it. */
#include "../../src/keel/core/internal.h"

#include <keel/keel.h>

#include <string.h>

#include "hold.h"

enum { UNITS = 5, MOST_POINTS = 7, MOST_COMMANDS = 8, SPOILT_SAVES = 24, CHECKSUM_SIZE = 8 };

struct input {
    const uint8_t *bytes;
    size_t size;
};

/* Zeros follow the end. */
static unsigned take(struct input *input, unsigned limit) {
    if (input->size == 0) {
        return 0;
    }
    input->size--;
    return *input->bytes++ % limit;
}

static vec3s take_point(struct input *input) {
    const float x = (float)take(input, 256) - 128;
    return (vec3s){{x, 0, (float)take(input, 256) - 128}};
}

static keel_course take_course(struct input *input) {
    const unsigned plan = take(input, 256);
    const unsigned sailing = take(input, 256);
    keel_course course = keel_course_default();
    course.plan.mode = (keel_mode)(plan & 3);
    course.plan.tangents = plan & 4 ? KEEL_TANGENTS_FIT : KEEL_TANGENTS_CHAIN;
    course.plan.closed = plan & 8;
    course.plan.turn_radius = plan & 16 ? 15 : 0;
    course.rudder_length = plan & 32 ? 6 : 0;
    course.sailing.acceleration = sailing & 1 ? 2 : 0;
    course.turn_acceleration = sailing & 2 ? 3 : 0;
    course.sailing.at_end = (keel_ending)(sailing / 4 % 3);
    return course;
}

/* Any of these may be refused. */
static void obey(keel_fleet *fleet, struct input *input) {
    keel_unit units[UNITS] = {KEEL_NO_UNIT};
    keel_fleet_units(fleet, units, UNITS);
    const unsigned first = take(input, UNITS);
    const keel_unit unit = units[first];
    const unsigned command = take(input, 12);
    vec3s points[MOST_POINTS] = {{{0}}};
    keel_order order = keel_order_route(points, command < 4 ? 1 + take(input, MOST_POINTS) : 0);
    for (size_t i = 0; i < order.count; i++) {
        points[i] = take_point(input);
    }
    switch (command) {
    case 0:
        keel_fleet_queue(fleet, unit, order);
        return;
    case 1:
        keel_fleet_order_many(fleet, units + first, UNITS - first, order);
        return;
    case 2:
        order.has_course = true;
        order.course = take_course(input);
        break;
    case 4:
        order = keel_order_stop();
        break;
    case 5:
        order = keel_order_speed(take(input, 30));
        break;
    case 6:
    case 7:
        order = keel_order_follow(units[take(input, UNITS)], 20);
        order.places = command == 7;
        break;
    case 8:
        order = keel_order_engage(units[take(input, UNITS)]);
        break;
    case 9:
        order = keel_order_sink();
        break;
    case 10:
        points[0] = take_point(input);
        keel_fleet_move(fleet, unit, (keel_pose){points[0], {{1, 0, 0}}}, take_point(input));
        return;
    case 11:
        keel_fleet_add(fleet, (keel_pose){{{0}}, {{0, 0, 1}}}, keel_course_default(), &units[0]);
        return;
    default:
        break;
    }
    keel_fleet_order(fleet, unit, order);
}

static void play(keel_fleet *fleet, struct input *input, unsigned most_commands) {
    for (unsigned left = 1 + take(input, most_commands); left > 0; left--) {
        obey(fleet, input);
        keel_fleet_step(fleet, take(input, 64) / 4.0);
    }
    keel_unit units[UNITS];
    const size_t all = keel_fleet_units(fleet, units, UNITS);
    const size_t count = all < UNITS ? all : UNITS;
    for (size_t i = 0; i < count; i++) {
        keel_motion motion;
        keel_shot shot;
        HOLD(keel_fleet_motion(fleet, units[i], &motion) == KEEL_OK);
        keel_fleet_aim(fleet, units[i], 0, &shot, NULL);
    }
    size_t found = 0;
    keel_fleet_hazards(fleet, units, count, keel_fleet_time(fleet) + 2, NULL, 0, &found);
}

static uint8_t *saved(const keel_fleet *fleet, size_t *size) {
    *size = keel_fleet_save(fleet, NULL, 0);
    uint8_t *bytes = malloc(*size);
    HOLD(bytes && keel_fleet_save(fleet, bytes, *size) == *size);
    return bytes;
}

/* A save is 32-bit words, low byte first, as on the machines that fuzz. Returns the new size. */
static size_t spoil(uint8_t *bytes, size_t size, struct input *input) {
    static const double NUMBERS[] = {0,   -1,   5e-324, 1e-30,  1e-7,    0.5,
                                     1e7, 1e30, 1e300,  -1e300, HUGE_VAL};
    const size_t words = (size - CHECKSUM_SIZE) / 4;
    const size_t high = take(input, 256);
    uint8_t *word = bytes + (high * 256 + take(input, 256)) % words * 4;
    const unsigned value = take(input, 256);
    switch (take(input, 8)) {
    case 0:
        return (size_t)(word - bytes) + 4 + CHECKSUM_SIZE;
    case 1:
        memcpy(word, &(uint32_t){value}, 4);
        break;
    case 2:
        memmove(word, bytes + ((size_t)(word - bytes) / 4 + value) % words * 4, 8);
        break;
    case 3:
    case 4:
        memcpy(word, &NUMBERS[value % (sizeof NUMBERS / sizeof *NUMBERS)], 8);
        break;
    default:
        word[value / 8 % 4] ^= (uint8_t)(1 << value % 8);
    }
    return size;
}

static void mend_checksum(uint8_t *bytes, size_t size) {
    uint64_t hash = 0;
    for (size_t at = 0; at + CHECKSUM_SIZE < size; at += 4) {
        uint32_t word = 0;
        memcpy(&word, bytes + at, sizeof word);
        hash = mix_in_bits(hash, word);
    }
    memcpy(bytes + size - CHECKSUM_SIZE, &hash, sizeof hash);
}

static keel_fleet *saved_and_loaded(const keel_fleet *fleet, const keel_land *land) {
    size_t size = 0;
    uint8_t *bytes = saved(fleet, &size);
    keel_fleet *again = NULL;
    HOLD(keel_fleet_load(bytes, size, land, &again) == KEEL_OK);
    HOLD(keel_fleet_hash(again) == keel_fleet_hash(fleet));
    free(bytes);
    return again;
}

static void try_spoilt_save(const keel_fleet *fleet, const keel_land *land, struct input *input) {
    size_t size = 0;
    uint8_t *bytes = saved(fleet, &size);
    for (unsigned left = 1 + take(input, 2); left > 0; left--) {
        size = spoil(bytes, size, input);
    }
    mend_checksum(bytes, size);
    keel_fleet *loaded = NULL;
    const keel_status status = keel_fleet_load(bytes, size, land, &loaded);
    HOLD((status == KEEL_OK) == (loaded != NULL));
    if (loaded) {
        keel_fleet_destroy(saved_and_loaded(loaded, land));
        play(loaded, input, 2);
    }
    keel_fleet_destroy(loaded);
    free(bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const vec3s SHORE[] = {{{40, 0, 30}}, {{70, 0, 35}}, {{55, 0, 60}}};
    static keel_land *land;
    HOLD(land || keel_land_create(&(keel_island){SHORE, 3}, 1, &land) == KEEL_OK);
    struct input input = {bytes, size};
    keel_fleet *fleet = NULL;
    HOLD(keel_fleet_create(land, &fleet) == KEEL_OK);
    keel_unit last = KEEL_NO_UNIT;
    for (int i = 0; i < UNITS; i++) {
        const keel_order engage = keel_order_engage(last);
        const keel_pose pose = {{{-20, 0, (float)i * -30}}, {{0, 0, 1}}};
        HOLD(keel_fleet_add(fleet, pose, take_course(&input), &last) == KEEL_OK);
        HOLD(keel_fleet_order(fleet, last, engage) == KEEL_OK);
    }
    play(fleet, &input, MOST_COMMANDS);

    keel_fleet *loaded = saved_and_loaded(fleet, land);
    struct input same = input;
    play(loaded, &same, MOST_COMMANDS);
    play(fleet, &input, MOST_COMMANDS);
    HOLD(keel_fleet_hash(loaded) == keel_fleet_hash(fleet));
    keel_fleet_destroy(saved_and_loaded(fleet, land));
    for (int i = 0; i < SPOILT_SAVES && input.size > 0; i++) {
        try_spoilt_save(fleet, land, &input);
    }
    keel_fleet_destroy(loaded);
    keel_fleet_destroy(fleet);
    return 0;
}
