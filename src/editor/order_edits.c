/* Edits of orders, and of ships and their lines. */
#include "edits.h"

#include <cglm/struct/vec3.h>
#include <string.h>

/* ---- Orders ---- */

static bool steers(enum order_kind kind) {
    return kind == ORDER_ROUTE || kind == ORDER_STOP || kind == ORDER_FOLLOW;
}

void edit_drop_orders(struct unit *unit, enum order_kind kind, int64_t tick) {
    for (size_t i = unit->order_count; i-- > 0 && order_tick(&unit->orders[i]) >= tick;) {
        const enum order_kind older = unit->orders[i].kind;
        if (kind == older || kind == ORDER_SINK || (steers(kind) && steers(older))) {
            unit_remove_order(unit, i);
        }
    }
}

void edit_drop_void_orders(struct scene *scene) {
    struct route_id found;
    struct problem cause;
    while (scene_find_void_order(scene, &found, &cause)) {
        unit_remove_order(&scene->units[found.unit], (size_t)found.order);
    }
}

static bool is_afloat(const struct scene *scene, int unit, int64_t tick, struct problem *problem) {
    return unit_sinking_tick(&scene->units[unit]) > tick ||
           FAIL(problem, "%s %d has sunk by now.", is_ship(scene, unit) ? "Ship" : "Target",
                scene_number(scene, unit));
}

/* After the others of its tick. */
static struct order *insert_order(struct scene *scene, int id, struct order order, int64_t tick,
                                  struct problem *problem) {
    struct unit *unit = &scene->units[id];
    if (scene_order_count(scene) >= MAX_ORDERS) {
        problem_set(problem, "A scene takes up to %d orders. Clear orders removes them.",
                    MAX_ORDERS);
        return NULL;
    }
    /* Half a millisecond is within a tenth of a tick, so three decimals name the tick. */
    order.at = round(tick_seconds(tick) * 1000) / 1000;
    size_t index = 0;
    while (index < unit->order_count && order_tick(&unit->orders[index]) <= tick) {
        order.at = fmax(order.at, unit->orders[index++].at);
    }
    struct order *inserted = unit_insert_order(unit, index);
    if (inserted) {
        *inserted = order;
    } else {
        problem_set(problem, "Out of memory: cannot add an order.");
    }
    return inserted;
}

struct order *edit_add_order(struct scene *scene, int unit, struct order order, int64_t tick,
                             struct problem *problem) {
    if (!is_afloat(scene, unit, tick, problem)) {
        return NULL;
    }
    if (!order.queue) {
        edit_drop_orders(&scene->units[unit], order.kind, tick);
    }
    return insert_order(scene, unit, order, tick, problem);
}

/* The index of a unit's order that was given with that one, or -1. */
static int find_fellow(const struct scene *scene, struct route_id of, int id) {
    const struct order *order = &scene->units[of.unit].orders[of.order];
    const struct unit *unit = &scene->units[id];
    if (id == of.unit) {
        return of.order;
    }
    for (size_t i = 0; order->kind == ORDER_ENGAGE && unit->is_ship == is_ship(scene, of.unit) &&
                       i < unit->order_count;
         i++) {
        const struct order *other = &unit->orders[i];
        if (other->kind == ORDER_ENGAGE && other->engaged == order->engaged &&
            order_tick(other) == order_tick(order)) {
            return (int)i;
        }
    }
    return -1;
}

void edit_remove_order(struct scene *scene, struct route_id order) {
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        const int fellow = find_fellow(scene, order, scene->ids[i]);
        if (fellow >= 0 && scene->ids[i] != order.unit) {
            unit_remove_order(&scene->units[scene->ids[i]], (size_t)fellow);
        }
    }
    scene->units[order.unit].is_marker = unit_is_point(&scene->units[order.unit]);
    unit_remove_order(&scene->units[order.unit], (size_t)order.order);
}

static struct problem order_name(const struct scene *scene, const struct order *order) {
    switch (order->kind) {
    case ORDER_ROUTE:
        return in_words("a %s route", order->queue ? "queued" : "new");
    case ORDER_SPEED:
        return order->speed > 0 ? in_words("sail at %.4g m/s", order->speed) : in_words("wait");
    case ORDER_FOLLOW:
        return in_words("follow ship %d", scene_number(scene, order->leader));
    case ORDER_ENGAGE:
        return order->engaged == NO_UNIT
                   ? in_words("hold fire")
                   : in_words("engage %s %d", is_ship(scene, order->engaged) ? "ship" : "target",
                              scene_number(scene, order->engaged));
    case ORDER_STOP:
    case ORDER_SINK:
        break;
    }
    return in_words("%s", order->kind == ORDER_STOP ? "stop" : "sink");
}

struct problem order_words(const struct scene *scene, struct route_id id) {
    const struct order *order = &scene->units[id.unit].orders[id.order];
    struct problem numbers = {""};
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        if (find_fellow(scene, id, scene->ids[i]) >= 0) {
            problem_join(&numbers, ", ", "%d", scene_number(scene, scene->ids[i]));
        }
    }
    return in_words("%s%s %s: %s, at %.6g s", is_ship(scene, id.unit) ? "Ship" : "Target",
                    strchr(numbers.text, ',') ? "s" : "", numbers.text,
                    order_name(scene, order).text, order->at);
}

static bool engage_alone(struct scene *scene, int id, int enemy, int64_t tick,
                         struct problem *problem) {
    struct unit *unit = &scene->units[id];
    if (unit_engaged_at(unit, tick) == enemy) {
        return true;
    }
    edit_drop_orders(unit, ORDER_ENGAGE, tick);
    unit->engaged = tick == 0 ? enemy : unit->engaged;
    struct order order = order_default(ORDER_ENGAGE);
    order.engaged = enemy;
    return unit_engaged_at(unit, tick) == enemy || insert_order(scene, id, order, tick, problem);
}

bool edit_engage(struct scene *scene, int unit, int enemy, int64_t tick, struct problem *problem) {
    struct station stations[MAX_UNITS];
    scene_lines_at(scene, tick, stations);
    bool given = is_afloat(scene, unit, tick, problem);
    for (; given && unit != NO_UNIT; unit = ship_astern(scene, stations, unit)) {
        given = engage_alone(scene, unit, enemy, tick, problem);
    }
    return given;
}

double ordered_speed(const struct scene *scene, int id, int64_t tick, bool past_waits) {
    const struct unit *unit = &scene->units[id];
    double standing = field_get(scene, id, FIELD_SPEED);
    double speed = standing;
    for (size_t i = 0; i < unit->order_count && order_tick(&unit->orders[i]) <= tick; i++) {
        const struct order *order = &unit->orders[i];
        if (order->kind == ORDER_SPEED && (order->speed > 0 || !past_waits)) {
            speed = standing = order->speed;
        } else if (order->kind == ORDER_ROUTE && !order->queue) {
            speed = order_has_field(order, FIELD_SPEED) ? order->course.speed : standing;
        }
    }
    return speed;
}

bool edit_order_speed(struct scene *scene, int unit, double speed, int64_t tick,
                      struct problem *problem) {
    if (ordered_speed(scene, unit, tick, false) == speed) {
        return true;
    }
    struct order order = order_default(ORDER_SPEED);
    order.speed = speed;
    edit_drop_orders(&scene->units[unit], ORDER_SPEED, tick);
    return ordered_speed(scene, unit, tick, false) == speed ||
           edit_add_order(scene, unit, order, tick, problem);
}

bool edit_go_on(struct scene *scene, int unit, int64_t tick, struct problem *problem) {
    return ordered_speed(scene, unit, tick, false) > 0 ||
           edit_order_speed(scene, unit, ordered_speed(scene, unit, tick, true), tick, problem);
}

bool edit_sink(struct scene *scene, int unit, int64_t tick, struct problem *problem) {
    scene->units[unit].is_marker = false;
    return edit_add_order(scene, unit, order_default(ORDER_SINK), tick, problem);
}

void edit_clear_orders(struct unit *unit, int64_t tick) {
    unit->is_marker = unit_is_point(unit);
    unit->engaged = unit_engaged_at(unit, tick);
    edit_drop_orders(unit, ORDER_SINK, 0);
}

/* ---- Lines ---- */

int usual_leader(const struct scene *scene, int ship, int64_t tick) {
    const struct unit *unit = &scene->units[ship];
    struct station stations[MAX_UNITS];
    scene_lines_at(scene, tick, stations);
    int last = unit->follows;
    for (size_t i = 0; i < unit->order_count && order_tick(&unit->orders[i]) <= tick; i++) {
        last = unit->orders[i].kind == ORDER_FOLLOW ? unit->orders[i].leader : last;
    }
    const size_t first = last == NO_UNIT ? 0 : (size_t)scene_number(scene, last);
    for (size_t i = 0; stations[ship].leader == NO_UNIT && i < scene->ship_count; i++) {
        const int other = scene_ship(scene, (first + i) % scene->ship_count);
        if (unit_sinking_tick(&scene->units[other]) > tick &&
            !is_in_line_of(stations, other, ship)) {
            return other;
        }
    }
    return stations[ship].leader;
}

static struct order follow_order(int leader) {
    struct order order = order_default(ORDER_FOLLOW);
    order.leader = leader;
    return order;
}

bool edit_follow(struct scene *scene, int ship, int leader, int64_t tick, struct problem *problem) {
    struct station stations[MAX_UNITS];
    scene_lines_at(scene, tick, stations);
    if (ship != leader && is_in_line_of(stations, ship, leader)) {
        return true;
    }
    if (!is_afloat(scene, leader, tick, problem) || !is_afloat(scene, ship, tick, problem)) {
        return false;
    }
    edit_drop_orders(&scene->units[ship], ORDER_FOLLOW, tick);
    scene_lines_at(scene, tick, stations);
    if (is_in_line_of(stations, leader, ship)) {
        return FAIL(problem, "Choose a ship that does not follow ship %d.",
                    scene_number(scene, ship));
    }
    return is_in_line_of(stations, ship, leader) ||
           insert_order(scene, ship, follow_order(leader), tick, problem);
}

bool edit_leave_line(struct scene *scene, const keel_land *land, const struct moment *moment,
                     int ship, struct problem *problem) {
    const keel_pose pose = moment_pose(moment, ship);
    const vec3s ahead =
        glms_vec3_scale(keel_to_ground(pose.heading), (float)field_default(FIELD_GAP));
    const vec3s aside = {{1.5f * ahead.z, 0, -1.5f * ahead.x}};
    const vec3s right = glms_vec3_add(glms_vec3_add(pose.position, ahead), aside);
    const vec3s left = glms_vec3_sub(glms_vec3_add(pose.position, ahead), aside);
    const bool goes_left = land && keel_land_distance(land, left) > keel_land_distance(land, right);
    return edit_begin_order(scene, ship, moment, 0, false, problem) &&
           edit_extend_stroke(scene, scene_route_at(scene, ship, moment->tick),
                              goes_left ? left : right, problem);
}

/* Asks a fleet of just these ships, as they lie, for the line that crosses least. */
static bool sort_into_line(const struct scene *scene, const keel_land *land,
                           const struct moment *moment, struct route_id route,
                           struct unit_set *ships, struct problem *problem) {
    const struct unit_set unsorted = *ships;
    keel_unit added[MAX_SHIPS] = {0};
    keel_unit sorted[MAX_SHIPS] = {0};
    keel_fleet *fleet = NULL;
    keel_status status = keel_fleet_create(land, &fleet);
    for (size_t i = 0; status == KEEL_OK && i < ships->count; i++) {
        const struct course own =
            course_in_force(scene, (struct route_id){ships->ids[i], FIRST_ROUTE});
        status = keel_fleet_add(fleet, moment_pose(moment, ships->ids[i]), course_for_keel(&own),
                                &added[i]);
        sorted[i] = added[i];
    }
    const struct course drawn = course_in_force(scene, route);
    keel_order order = keel_order_route(drawn.points + 1, drawn.point_count - 1);
    order.has_course = true;
    order.course = course_for_keel(&drawn);
    status = status == KEEL_OK ? keel_fleet_order_many(fleet, sorted, ships->count, order) : status;
    keel_fleet_destroy(fleet);
    for (size_t i = 0; status == KEEL_OK && i < ships->count; i++) {
        for (size_t k = 0; k < ships->count; k++) {
            ships->ids[i] = sorted[i] == added[k] ? unsorted.ids[k] : ships->ids[i];
        }
    }
    return status == KEEL_OK ||
           FAIL(problem, "Cannot form the line: %s.", keel_status_text(status));
}

bool edit_form_line(struct scene *scene, const keel_land *land, const struct moment *moment,
                    struct route_id route, struct unit_set *ships, struct problem *problem) {
    if (!sort_into_line(scene, land, moment, route, ships, problem)) {
        return false;
    }
    struct order drawn = scene->units[route.unit].orders[route.order];
    *scene_course(scene, route) = course_default();
    unit_remove_order(&scene->units[route.unit], (size_t)route.order);
    if (!edit_add_order(scene, ships->ids[0], drawn, moment->tick, problem)) {
        course_free(&drawn.course);
        return false;
    }
    bool given = edit_go_on(scene, ships->ids[0], moment->tick, problem);
    for (size_t i = 1; given && i < ships->count; i++) {
        given = edit_add_order(scene, ships->ids[i], follow_order(ships->ids[i - 1]), moment->tick,
                               problem);
    }
    return given;
}

/* ---- Ships ---- */

int edit_add_ship(struct scene *scene, int like, struct problem *problem) {
    if (scene->ship_count == MAX_SHIPS) {
        problem_set(problem, "A scene takes up to %d ships.", MAX_SHIPS);
        return NO_UNIT;
    }
    struct station stations[MAX_UNITS];
    scene_lines_at(scene, -1, stations);
    int last = like;
    while (ship_astern(scene, stations, last) != NO_UNIT) {
        last = ship_astern(scene, stations, last);
    }
    const int id = scene_add_unit(scene, true);
    struct unit *ship = &scene->units[id];
    const bool copied = unit_copy(ship, &scene->units[like]);
    course_free(&ship->course);
    ship->follows = last;
    ship->given = 0;
    for (size_t i = ship->order_count; i-- > 0;) {
        if (ship->orders[i].kind != ORDER_ENGAGE) {
            unit_remove_order(ship, i);
        }
    }
    if (!copied || scene_order_count(scene) > MAX_ORDERS) {
        problem_set(problem, copied ? "A ship with the same orders would make too many."
                                    : "Out of memory: cannot add a ship.");
        scene_remove_unit(scene, id);
        return NO_UNIT;
    }
    return id;
}

/* It keeps every setting that it had. */
static void start_behind(struct scene *scene, int id, int leader) {
    struct unit *ship = &scene->units[id];
    ship->course = course_in_force(scene, (struct route_id){id, FIRST_ROUTE});
    ship->follows = leader;
    for (enum field field = 0; leader != NO_UNIT && FIELDS[field].scope & SCOPES_OF_COURSE;
         field++) {
        ship->given |=
            (uint32_t)(course_field(&ship->course, field) != field_get(scene, leader, field))
            << field;
    }
}

int edit_start_alone(struct scene *scene, int ship) {
    int leader = scene->units[ship].follows;
    for (size_t i = 0; i < scene->ship_count; i++) {
        const int other = scene_ship(scene, i);
        if (scene->units[other].follows == ship) {
            start_behind(scene, other, leader);
            leader = leader == NO_UNIT ? other : leader;
        }
    }
    start_behind(scene, ship, NO_UNIT);
    return leader;
}

/* Taking a ship out of a scene's whole history. */
struct removal {
    struct scene *scene;
    const struct planned_scene *before;
    int ship;
    int heir; /* which stands in for it while it leads a line, or NO_UNIT */
    struct problem *problem;
};

/* Of one unit's orders to move, or with NO_UNIT of any order. INT64_MAX if none comes later. */
static int64_t next_order_tick(const struct scene *scene, int id, int64_t after) {
    int64_t next = INT64_MAX;
    for (size_t i = 0; i < scene->ship_count; i++) {
        const struct unit *unit = &scene->units[scene_ship(scene, i)];
        for (size_t k = 0; (id == NO_UNIT || id == scene_ship(scene, i)) && k < unit->order_count;
             k++) {
            const int64_t tick = order_tick(&unit->orders[k]);
            const bool counts = unit->orders[k].kind != ORDER_ENGAGE &&
                                (id == NO_UNIT || steers(unit->orders[k].kind));
            next = counts && tick > after && tick < next ? tick : next;
        }
    }
    return next;
}

/* Orders the heir along the track that the removed ship was on at that tick, between two times. */
static struct order *order_track(const struct removal *removal, int64_t tick, double from,
                                 double to) {
    enum { SAMPLES = 64 };
    const int64_t steered = next_order_tick(&removal->before->scene, removal->ship, tick) - 1;
    vec3s points[SAMPLES + 1];
    for (size_t i = 0; i <= SAMPLES; i++) {
        points[i] = planned_forecast(removal->before, removal->ship, steered,
                                     from + (to - from) * (double)i / SAMPLES)
                        .pose.position;
    }
    struct order order = order_default(ORDER_ROUTE);
    order_set_field(&order, FIELD_TANGENTS, KEEL_TANGENTS_FIT);
    order_set_field(&order, FIELD_MAX_WAYPOINTS, SAMPLES);
    order_set_field(&order, FIELD_TOLERANCE, 0.5);
    order_set_field(&order, FIELD_JITTER, 0);
    struct order *given =
        insert_order(removal->scene, removal->heir, order, tick, removal->problem);
    return given && points_replace(removal->scene,
                                   scene_route_at(removal->scene, removal->heir, tick),
                                   KEEL_MODE_STROKE, points, SAMPLES + 1, removal->problem)
               ? given
               : NULL;
}

/* A track that repeats is sailed to the end of the present leg, and the next leg then repeats. */
static bool inherit_track(const struct removal *removal, int64_t tick) {
    const struct planned_scene *before = removal->before;
    const keel_passage *passage = planned_unit_at(before->units[removal->ship], tick)->passage;
    const double now = tick_seconds(tick);
    const bool returns = isfinite(keel_passage_time_at(passage, 0, true));
    const double leg = keel_passage_period(passage) / (returns ? 2 : 1);
    if (!(leg > 0 && isfinite(leg))) {
        const double until = fmin((double)next_order_tick(&before->scene, removal->ship, tick),
                                  planned_last_tick(before));
        return order_track(removal, tick, now, fmax(until / TICKS_PER_SECOND, now));
    }
    const double first_end = keel_passage_arrival(passage);
    const double end = first_end + leg * fmax(ceil((now - first_end) / leg), 0);
    struct order *lap =
        order_track(removal, tick, now, end) ? order_track(removal, tick, end, end + leg) : NULL;
    if (lap) {
        lap->queue = true;
        lap->course.closed = !returns;
        lap->course.at_end = returns ? KEEL_END_PINGPONG : KEEL_END_LOOP;
    }
    return lap;
}

static bool inherit_orders(const struct removal *removal, int64_t tick, bool is_new_heir) {
    const struct unit *removed = &removal->before->scene.units[removal->ship];
    for (size_t i = 0; i < removed->order_count; i++) {
        const struct order *order = &removed->orders[i];
        if (order_tick(order) != tick || order->kind == ORDER_ENGAGE ||
            order->kind == ORDER_FOLLOW) {
            continue;
        }
        struct order copy = *order;
        copy.course = course_default();
        struct order *given =
            insert_order(removal->scene, removal->heir, copy, tick, removal->problem);
        if (!given || !(course_copy(&given->course, &order->course) ||
                        FAIL(removal->problem, "Out of memory: cannot add an order."))) {
            return false;
        }
        is_new_heir &= order->kind == ORDER_SPEED || order->queue;
    }
    return !is_new_heir || inherit_track(removal, tick);
}

/* Has a ship's follow on that tick name the very station that it led to. */
static void restate_follow(struct unit *ship, int64_t tick, struct station station) {
    for (size_t i = ship->order_count; i-- > 0;) {
        struct order *order = &ship->orders[i];
        if (order->kind == ORDER_FOLLOW && order_tick(order) == tick) {
            order->leader = station.leader;
            order->gap = station.gap == ship->gap ? SETTING_NULL : station.gap;
            if (station.leader == NO_UNIT) {
                unit_remove_order(ship, i);
            }
        }
    }
}

/* Gives whatever orders keep each ship on the station that it had on that tick, leaders first. */
static bool keep_stations(struct removal *removal, int64_t tick) {
    const struct scene *before = &removal->before->scene;
    struct station was[MAX_UNITS];
    struct station is[MAX_UNITS];
    scene_lines_at(before, tick, was);
    const int astern = ship_astern(before, was, removal->ship);
    const int last_heir = removal->heir;
    removal->heir = was[removal->ship].leader == NO_UNIT ? astern : NO_UNIT;
    if (removal->heir != NO_UNIT && !inherit_orders(removal, tick, removal->heir != last_heir)) {
        return false;
    }
    if (astern != NO_UNIT) {
        was[astern] = (struct station){
            was[removal->ship].leader,
            fmin(was[astern].gap + was[removal->ship].gap, FIELDS[FIELD_GAP].most)};
    }
    was[removal->ship].leader = NO_UNIT;
    for (size_t i = 0; i < removal->scene->ship_count; i++) {
        const int ship = scene_ship(removal->scene, i);
        restate_follow(&removal->scene->units[ship], tick, was[ship]);
    }
    scene_lines_at(removal->scene, tick, is);
    for (size_t i = 0; i < before->ship_count; i++) {
        const int head = scene_ship(before, i);
        for (int ship = was[head].leader == NO_UNIT ? ship_astern(before, was, head) : NO_UNIT;
             ship != NO_UNIT; ship = ship_astern(before, was, ship)) {
            if (is[ship].leader == was[ship].leader && is[ship].gap == was[ship].gap) {
                continue;
            }
            struct order order = follow_order(was[ship].leader);
            order.gap = was[ship].gap;
            if (!insert_order(removal->scene, ship, order, tick, removal->problem)) {
                return false;
            }
            scene_lines_at(removal->scene, tick, is);
        }
    }
    return true;
}

/* 0 if it is not astern of that ship. */
static double distance_astern(const struct station *stations, int ship, int leader) {
    double distance = 0;
    for (; ship != NO_UNIT && ship != leader; ship = stations[ship].leader) {
        distance += stations[ship].gap;
    }
    return ship == NO_UNIT ? 0 : fmin(distance, FIELDS[FIELD_GAP].most);
}

bool edit_remove_ship(struct scene *scene, const struct planned_scene *planned, int ship,
                      struct problem *problem) {
    struct removal removal = {scene, planned, ship, NO_UNIT, problem};
    struct station stations[MAX_UNITS];
    scene_lines_at(scene, -1, stations);
    const int leader = edit_start_alone(scene, ship);
    if (leader != NO_UNIT && stations[ship].leader == NO_UNIT) {
        const struct course own = scene->units[leader].course;
        scene->units[leader].course = scene->units[ship].course;
        scene->units[ship].course = own;
        removal.heir = leader;
    }
    edit_remove_unit(scene, ship);
    for (size_t i = 0; i < scene->ship_count; i++) {
        struct unit *unit = &scene->units[scene_ship(scene, i)];
        const double gap = distance_astern(stations, scene_ship(scene, i), unit->follows);
        unit->gap =
            gap > 0 && is_in_line_of(stations, scene_ship(scene, i), ship) ? gap : unit->gap;
    }
    bool kept = true;
    for (int64_t tick = next_order_tick(&planned->scene, NO_UNIT, -1); kept && tick != INT64_MAX;
         tick = next_order_tick(&planned->scene, NO_UNIT, tick)) {
        kept = keep_stations(&removal, tick);
    }
    return kept;
}
