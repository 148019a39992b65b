/* A fleet as bytes: 32-bit words, low byte first. A number of 64 bits is two, low word first.
 *
 *     "keel", the format, the land's hash, the clock, the last step, routes numbered, slots
 *     each slot's generation
 *     each line, by its leader's slot: its track, and then its ships
 *     the hash of all that, which is keel_fleet_hash
 *
 * A route is kept as its curves and a schedule as its knots, so a later release that plans or
 * times otherwise still sails what was saved. Each field is named once, for writing and reading. */
#include "../land/shore.h"
#include "fleet_state.h"

#include <string.h>

enum { SAVE_MARK = 'k' | 'e' << 8 | 'e' << 16 | 'l' << 24, SAVE_FORMAT = 1 };

struct save {
    const unsigned char *from; /* when reading */
    unsigned char *to;         /* when writing; with neither, it is only measured and hashed */
    size_t at, size;
    uint64_t hash;
    keel_status status;
};

static void require_saved(struct save *save, bool holds) {
    save->status = holds || save->status != KEEL_OK ? save->status : KEEL_ERROR_DAMAGED_SAVE;
}

static void note_status(struct save *save, keel_status status) {
    require_saved(save, status == KEEL_OK || status == KEEL_ERROR_NO_MEMORY);
    save->status = save->status == KEEL_OK ? status : save->status;
}

static void *note_allocation(struct save *save, void *memory) {
    note_status(save, memory ? KEEL_OK : KEEL_ERROR_NO_MEMORY);
    return memory;
}

/* Each of these writes its value and returns it, or else returns the one that it reads. After a
 * fault they read 0. */
static uint32_t pass_word(struct save *save, uint32_t word) {
    if (save->from) {
        require_saved(save, save->size - save->at >= 4);
        if (save->status != KEEL_OK) {
            return 0;
        }
        const unsigned char *bytes = save->from + save->at;
        word = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
               (uint32_t)bytes[3] << 24;
    }
    for (size_t i = 0; save->to && i < 4; i++) {
        save->to[save->at + i] = (unsigned char)(word >> 8 * i);
    }
    save->at += 4;
    save->hash = mix_in_bits(save->hash, word);
    return word;
}

static uint64_t pass_long(struct save *save, uint64_t value) {
    const uint64_t low = pass_word(save, (uint32_t)value);
    return low | (uint64_t)pass_word(save, (uint32_t)(value >> 32)) << 32;
}

static uint32_t pass_below(struct save *save, size_t value, size_t limit) {
    const uint32_t word = pass_word(save, (uint32_t)value);
    require_saved(save, word < limit);
    return word < limit ? word : 0;
}

static bool pass_flag(struct save *save, bool flag) {
    return pass_below(save, flag, 2);
}

/* Of items that take at least `each` bytes, so that a damaged count asks for no great memory. */
static size_t pass_count(struct save *save, size_t count, size_t each) {
    return pass_below(save, count, save->from ? (save->size - save->at) / each + 1 : SIZE_MAX);
}

static double pass_real(struct save *save, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits = pass_long(save, bits);
    memcpy(&value, &bits, sizeof bits);
    require_saved(save, !isnan(value));
    return save->status == KEEL_OK ? value : 0;
}

static void pass_finite(struct save *save, double *const *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        *values[i] = pass_real(save, *values[i]);
        require_saved(save, isfinite(*values[i]));
    }
}

#define PASS_FINITE(save, ...)                                                                     \
    pass_finite(save, (double *[]){__VA_ARGS__}, sizeof(double *[]){__VA_ARGS__} / sizeof(double *))

static vec3s pass_point(struct save *save, vec3s point) {
    for (size_t i = 0; i < 3; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &point.raw[i], sizeof bits);
        bits = pass_word(save, bits);
        memcpy(&point.raw[i], &bits, sizeof bits);
    }
    note_status(save, save->from ? keel_internal_check_points(&point, 1) : KEEL_OK);
    return point;
}

static keel_course pass_course(struct save *save, keel_course course) {
    keel_plan_options *plan = &course.plan;
    keel_sailing *sailing = &course.sailing;
    const size_t most = plan->simplify.max_waypoints;
    plan->simplify.max_waypoints = pass_word(save, most < UINT32_MAX ? (uint32_t)most : UINT32_MAX);
    plan->mode = (keel_mode)pass_below(save, plan->mode, 4);
    plan->simplify.metric = (keel_metric)pass_below(save, plan->simplify.metric, 2);
    plan->tangents = (keel_tangents)pass_below(save, plan->tangents, 2);
    sailing->at_end = (keel_ending)pass_below(save, sailing->at_end, 3);
    plan->closed = pass_flag(save, plan->closed);
    plan->has_start_heading = pass_flag(save, plan->has_start_heading);
    course.keep_clear = pass_flag(save, course.keep_clear);
    plan->start_heading = plan->has_start_heading ? plan->start_heading : 0;
    PASS_FINITE(save, &plan->simplify.tolerance, &plan->tangent_size, &plan->jitter,
                &plan->start_heading, &plan->turn_radius, &sailing->speed, &sailing->acceleration,
                &sailing->start_speed, &sailing->head_start, &course.clearance,
                &course.turn_acceleration, &course.rudder_length);
    note_status(save, save->from ? keel_internal_check_course(&course) : KEEL_OK);
    return course;
}

/* Here and below, what was read is the caller's to drop, even after a fault. */
static struct armament *pass_armament(struct save *save, struct armament *armament) {
    keel_mount mounts[KEEL_MAX_MOUNTS];
    const size_t count = pass_below(save, armament ? armament->count : 0, KEEL_MAX_MOUNTS + 1);
    for (size_t i = 0; i < count; i++) {
        keel_mount *mount = &mounts[i];
        *mount = armament ? armament->mounts[i] : (keel_mount){0};
        PASS_FINITE(save, &mount->bearing, &mount->arc, &mount->right, &mount->forward,
                    &mount->range, &mount->min_range, &mount->reload, &mount->shell_speed);
        mount->lead = (keel_lead)pass_below(save, mount->lead, 3);
        mount->is_broadside = pass_flag(save, mount->is_broadside);
    }
    if (save->from && save->status == KEEL_OK) {
        note_status(save, keel_internal_arm(mounts, count, &armament));
    }
    return armament;
}

/* A cubic that begins where the last one ended does not say so again. */
static keel_route *pass_route(struct save *save, keel_route *route) {
    struct route_source source = route ? route->source : (struct route_source){0};
    bool is_joined = source.kind == SOURCE_CUBICS || source.kind == SOURCE_LEAN_CUBICS;
    for (size_t i = 4; is_joined && i < source.count; i += 4) {
        is_joined = memcmp((const char *)&source.points[i], (const char *)&source.points[i - 1],
                           sizeof(vec3s)) == 0;
    }
    source.kind = (enum source_kind)pass_below(save, source.kind, SOURCE_KNOTS + 1);
    is_joined = pass_flag(save, is_joined);
    source.count = pass_count(save, source.count, 8);
    PASS_FINITE(save, &source.length, &source.facing.x, &source.facing.z);
    require_saved(save, xz_length(source.facing) < 1.001);
    vec3s *read = save->from && save->status == KEEL_OK
                      ? note_allocation(save, keel_internal_zeroed(source.count + 1, sizeof *read))
                      : NULL;
    source.points = save->from ? read : source.points;
    for (size_t i = 0; source.points && i < source.count; i++) {
        const vec3s point = is_joined && i > 0 && i % 4 == 0 ? source.points[i - 1]
                                                             : pass_point(save, source.points[i]);
        if (read) {
            read[i] = point;
        }
    }
    if (read && save->status == KEEL_OK) {
        note_status(save, keel_internal_route_from(source, &route));
    }
    keel_internal_free(read);
    return route;
}

static struct way *pass_way(struct save *save, struct way *way) {
    keel_route *route = pass_route(save, way ? way->route : NULL);
    const size_t mark_count = pass_count(save, way ? way->mark_count : 0, 8);
    if (save->from) {
        way = route ? note_allocation(save, keel_internal_new_way(route, NULL, mark_count)) : NULL;
        keel_route_destroy(route);
    }
    if (!way) {
        return NULL;
    }
    struct way passed = *way;
    for (size_t i = 0; i < mark_count; i++) {
        double mark = save->from ? 0 : way->marks[i];
        PASS_FINITE(save, &mark);
        if (save->from) {
            way->marks[i] = mark;
        }
    }
    passed.at_end = (keel_ending)pass_below(save, way->at_end, 3);
    passed.seamless = pass_flag(save, way->seamless);
    for (size_t i = 0; i < 2; i++) {
        passed.turns[i] = pass_flag(save, way->turns[i]) ? pass_route(save, way->turns[i]) : NULL;
    }
    if (save->from) {
        *way = passed;
        keel_internal_measure_way(way);
    }
    return way;
}

static struct ship_track *pass_track(struct save *save, struct ship_track *track) {
    const size_t count = pass_count(save, track ? track->count : 0, 128);
    const bool is_stopped = pass_flag(save, track && track->is_stopped);
    if (save->from && count > 0) {
        track = note_allocation(save, keel_internal_new_track(count));
    }
    for (size_t i = 0; track && i < count && save->status == KEEL_OK; i++) {
        struct stint stint = save->from ? (struct stint){0} : track->stints[i];
        struct handling *own = &stint.handling;
        stint.way = pass_way(save, stint.way);
        stint.to = pass_real(save, stint.to);
        PASS_FINITE(save, &stint.from, &stint.origin, &own->speed, &own->acceleration,
                    &own->turn_acceleration, &own->turn_radius, &own->rudder_length,
                    &own->clearance);
        stint.route = pass_word(save, stint.route);
        stint.has_own_speed = pass_flag(save, stint.has_own_speed);
        stint.is_wake = pass_flag(save, stint.is_wake);
        if (save->from && stint.way) {
            track->stints[track->count++] = stint;
            require_saved(save,
                          stint.from <= stint.to &&
                              (i == 0 || stint.from >= track->stints[i - 1].from) &&
                              (stint.to < HUGE_VAL || (i + 1 == count && way_repeats(stint.way))) &&
                              smaller(smaller(own->speed, own->acceleration),
                                      smaller(own->turn_radius, own->rudder_length)) >= 0);
        }
    }
    if (save->from && track && save->status == KEEL_OK) {
        track->is_stopped = is_stopped;
        keel_internal_finish_track(track);
    }
    return track;
}

static struct schedule *pass_schedule(struct save *save, struct schedule *schedule) {
    struct schedule passed = schedule ? *schedule : (struct schedule){1};
    passed.count = pass_count(save, passed.count, 24);
    passed.lap_first = pass_below(save, passed.lap_first, passed.count + 1);
    passed.waits = pass_flag(save, passed.waits);
    PASS_FINITE(save, &passed.origin, &passed.head_start);
    require_saved(save, passed.count > 0 && passed.head_start >= 0);
    if (save->from && save->status == KEEL_OK) {
        schedule = note_allocation(
            save, keel_internal_zeroed(1, sizeof passed + passed.count * sizeof(struct time_knot)));
    }
    struct time_knot last = {0, -DBL_MAX / 8};
    for (size_t i = 0; schedule && i < passed.count; i++) {
        struct time_knot knot = schedule->knots[i];
        PASS_FINITE(save, &knot.time, &knot.place, &knot.speed);
        if (save->from) {
            require_saved(save, knot.time >= last.time && knot.place >= last.place &&
                                    knot.speed >= 0 &&
                                    larger(knot.time, knot.place) <= DBL_MAX / 8);
            schedule->knots[i] = last = knot;
            passed.top_speed = larger(passed.top_speed, knot.speed);
        }
    }
    if (save->from && schedule) {
        *schedule = passed;
        require_saved(save, !has_laps(schedule) ||
                                (last.time > schedule->knots[passed.lap_first].time &&
                                 last.place > schedule->knots[passed.lap_first].place));
    }
    return schedule;
}

/* It has its line's track already, if there is one. */
static void pass_passage(struct save *save, keel_passage *passage, const keel_ship *ahead) {
    if (!passage->track) {
        passage->pose.position = pass_point(save, passage->pose.position);
        passage->pose.heading = pass_point(save, passage->pose.heading);
        passage->velocity = pass_point(save, passage->velocity);
        PASS_FINITE(save, &passage->since);
        return;
    }
    if (!ahead || !pass_flag(save, passage->schedule == ahead->passage.schedule)) {
        passage->schedule = pass_schedule(save, passage->schedule);
    } else if (save->from) {
        passage->schedule = ahead->passage.schedule;
        keel_internal_add_user(&passage->schedule->users);
    }
    PASS_FINITE(save, &passage->lag);
    if (pass_flag(save, passage->approach)) {
        passage->approach = pass_way(save, passage->approach);
        PASS_FINITE(save, &passage->entry);
        require_saved(save, ahead && passage->approach && !way_repeats(passage->approach));
    }
}

static void pass_member(struct save *save, struct member *member) {
    keel_ship *ship = &member->ship;
    pass_passage(save, &ship->passage, ship->ahead);
    ship->course = pass_course(save, ship->course);
    ship->armament = pass_armament(save, ship->armament);
    size_t batteries = KEEL_MAX_MOUNTS;
    while (batteries > 0 && ship->batteries[batteries - 1].loaded_at == 0) {
        batteries--;
    }
    batteries = pass_below(save, batteries, KEEL_MAX_MOUNTS + 1);
    for (size_t i = 0; i < batteries; i++) {
        ship->batteries[i].loaded_at = pass_real(save, ship->batteries[i].loaded_at);
    }
    ship->gap = ship->ahead ? ship->gap : 0;
    PASS_FINITE(save, &ship->gap, &ship->placed_at);
    ship->is_driven = pass_flag(save, ship->is_driven);
    member->engaged = pass_long(save, member->engaged);
    member->has_arrived = pass_flag(save, member->has_arrived);
    require_saved(save, (!ship->ahead || (ship->gap > 0 && ship->passage.track)) &&
                            !(ship->is_driven && ship->passage.track));
}

static void write_line(struct save *save, const keel_fleet *fleet, const keel_ship *leader) {
    pass_track(save, leader->passage.track);
    for (const keel_ship *ship = leader; ship; ship = ship->astern) {
        const size_t index = index_of_ship(fleet, ship);
        struct member member = fleet->members[index];
        pass_word(save, (uint32_t)index);
        pass_member(save, &member);
        pass_flag(save, ship->astern);
    }
}

static void read_line(struct save *save, keel_fleet *fleet, size_t *units_left) {
    struct ship_track *track = pass_track(save, NULL);
    keel_ship *ahead = NULL;
    for (bool goes_on = true; goes_on && save->status == KEEL_OK;
         goes_on = pass_flag(save, false)) {
        const size_t index = pass_below(save, 0, fleet->count);
        struct member *member = &fleet->members[index];
        require_saved(save, has_unit(&fleet->slots[index]) && !member->ship.armament);
        if (save->status != KEEL_OK) {
            break;
        }
        --*units_left;
        member->ship = (keel_ship){{track}, .land = fleet->land, .ahead = ahead};
        keel_internal_share_passage(&member->ship.passage);
        if (ahead) {
            ahead->astern = &member->ship;
        }
        ahead = &member->ship;
        pass_member(save, member);
    }
    keel_internal_drop_track(track);
}

static void pass_clock(struct save *save, keel_fleet *fleet) {
    fleet->clock = pass_long(save, fleet->clock);
    PASS_FINITE(save, &fleet->last_step);
    fleet->route_count = pass_word(save, fleet->route_count);
    fleet->time = (double)fleet->clock / CLOCK_COUNTS_PER_SECOND;
    require_saved(save, fleet->clock <= LAST_CLOCK_COUNT && fleet->last_step >= 0);
}

/* Returns the hash. */
static uint64_t write_fleet(struct save *save, const keel_fleet *fleet) {
    keel_fleet own = *fleet;
    pass_word(save, SAVE_MARK);
    pass_word(save, SAVE_FORMAT);
    pass_long(save, land_hash(fleet->land));
    pass_clock(save, &own);
    pass_word(save, (uint32_t)fleet->count);
    for (size_t i = 0; i < fleet->count; i++) {
        pass_word(save, fleet->slots[i].generation);
    }
    for (size_t i = 0; i < fleet->count; i++) {
        if (has_unit(&fleet->slots[i]) && !fleet->members[i].ship.ahead) {
            write_line(save, fleet, &fleet->members[i].ship);
        }
    }
    return pass_long(save, save->hash);
}

size_t keel_fleet_save(const keel_fleet *fleet, void *bytes, size_t capacity) {
    struct save measured = {0};
    if (fleet) {
        write_fleet(&measured, fleet);
    }
    if (fleet && bytes && measured.at <= capacity) {
        write_fleet(&(struct save){.to = bytes}, fleet);
    }
    return measured.at;
}

uint64_t keel_fleet_hash(const keel_fleet *fleet) {
    return fleet ? write_fleet(&(struct save){0}, fleet) : 0;
}

static void read_fleet(struct save *save, keel_fleet *fleet) {
    pass_clock(save, fleet);
    const size_t count = pass_count(save, 0, 4);
    note_status(save, keel_internal_reserve_fleet(fleet, count, 0, 0));
    size_t units_left = 0;
    while (save->status == KEEL_OK && fleet->count < count) {
        fleet->slots[fleet->count] = vacant_slot(pass_below(save, 0, UINT32_MAX));
        units_left += has_unit(&fleet->slots[fleet->count++]);
    }
    while (save->status == KEEL_OK && units_left > 0) {
        read_line(save, fleet, &units_left);
    }
    require_saved(save, save->at == save->size);
    for (size_t i = 0; save->status == KEEL_OK && i < count; i++) {
        if (has_unit(&fleet->slots[i])) {
            fleet->mount_count += fleet->members[i].ship.armament->count;
            keel_internal_refresh_unit(fleet, i);
        }
    }
    note_status(save, keel_internal_reserve_fleet(fleet, count, 0, 0));
}

/* The hash is checked first, so that damage is never taken for other land or a newer format. */
keel_status keel_fleet_load(const void *bytes, size_t size, const keel_land *land,
                            keel_fleet **fleet) {
    if (fleet) {
        *fleet = NULL;
    }
    if (!fleet || !bytes) {
        return KEEL_ERROR_ARGUMENT;
    }
    struct save save = {bytes, .size = size};
    while (size - save.at > 8 && save.status == KEEL_OK) {
        pass_word(&save, 0);
    }
    const uint64_t hash = save.hash;
    if (pass_long(&save, 0) != hash || save.status != KEEL_OK) {
        return KEEL_ERROR_DAMAGED_SAVE;
    }
    save = (struct save){bytes, .size = size - 8};
    require_saved(&save, pass_word(&save, 0) == SAVE_MARK);
    const uint32_t format = pass_word(&save, 0);
    require_saved(&save, format > 0);
    if (save.status != KEEL_OK || format > SAVE_FORMAT) {
        return save.status != KEEL_OK ? save.status : KEEL_ERROR_NEWER_SAVE;
    }
    if (pass_long(&save, 0) != land_hash(land) && save.status == KEEL_OK) {
        return KEEL_ERROR_OTHER_LAND;
    }
    note_status(&save, keel_fleet_create(land, fleet));
    if (*fleet) {
        read_fleet(&save, *fleet);
    }
    if (save.status != KEEL_OK) {
        keel_fleet_destroy(*fleet);
        *fleet = NULL;
    }
    return save.status;
}
