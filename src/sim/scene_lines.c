/* Who follows whom as the orders go by, by the fleet's rules but with no sailing. It lets a scene
 * be checked and edited before it is planned. */
#include "scene.h"

#include <string.h>

struct lines {
    const struct scene *scene;
    struct station *stations;              /* these three by id */
    const struct order *follow[MAX_UNITS]; /* of this tick, and still to be obeyed */
    size_t given[MAX_UNITS];               /* how many of its orders have gone by */
};

int ship_astern(const struct scene *scene, const struct station *stations, int ship) {
    for (size_t i = 0; i < scene->ship_count; i++) {
        if (stations[scene_ship(scene, i)].leader == ship) {
            return scene_ship(scene, i);
        }
    }
    return NO_UNIT;
}

bool is_in_line_of(const struct station *stations, int ship, int leader) {
    while (ship != NO_UNIT && ship != leader) {
        ship = stations[ship].leader;
    }
    return ship == leader;
}

static void leave_alone(struct lines *lines, int ship) {
    const int astern = ship_astern(lines->scene, lines->stations, ship);
    if (astern != NO_UNIT) {
        lines->stations[astern].leader = lines->stations[ship].leader;
    }
    lines->stations[ship].leader = NO_UNIT;
}

/* As keel does it: with any line of its own, at the first free station that is a whole number of
 * gaps astern. */
static void take_station(struct lines *lines, int ship, int leader, double gap) {
    struct station *stations = lines->stations;
    gap = gap == SETTING_NULL ? lines->scene->units[ship].gap : gap;
    if (stations[ship].leader == leader) {
        stations[ship].gap = gap;
        return;
    }
    if (stations[ship].leader != NO_UNIT) {
        leave_alone(lines, ship);
    }
    int last = ship;
    double length = 0;
    while (ship_astern(lines->scene, stations, last) != NO_UNIT) {
        last = ship_astern(lines->scene, stations, last);
        length += stations[last].gap;
    }
    const double room = fmin(KEEL_COLLISION_DISTANCE, gap);
    double own = gap;
    int next = ship_astern(lines->scene, stations, leader);
    while (next != NO_UNIT && own + length + room > stations[next].gap) {
        leader = next;
        own -= stations[leader].gap;
        own = fmax(own + (own < room ? gap * ceil((room - own) / gap) : 0), room);
        next = ship_astern(lines->scene, stations, leader);
    }
    if (next != NO_UNIT) {
        stations[next] = (struct station){last, fmax(stations[next].gap - (own + length), room)};
    }
    stations[ship] = (struct station){leader, own};
}

/* A tick's orders to one ship, of which a follow is only noted. Returns the tick of its next. */
static int64_t pass_orders(struct lines *lines, int ship, int64_t tick) {
    const struct unit *unit = &lines->scene->units[ship];
    size_t *given = &lines->given[ship];
    for (; *given < unit->order_count && order_tick(&unit->orders[*given]) == tick; ++*given) {
        const struct order *order = &unit->orders[*given];
        switch (order->kind) {
        case ORDER_ROUTE:
            if (lines->stations[ship].leader != NO_UNIT) {
                leave_alone(lines, ship);
            }
            break;
        case ORDER_SINK:
            leave_alone(lines, ship);
            break;
        case ORDER_STOP:
            lines->stations[ship].leader = NO_UNIT;
            break;
        case ORDER_FOLLOW:
            break;
        case ORDER_SPEED:
        case ORDER_ENGAGE:
            continue;
        }
        lines->follow[ship] = order->kind == ORDER_FOLLOW ? order : NULL;
    }
    return *given < unit->order_count ? order_tick(&unit->orders[*given]) : INT64_MAX;
}

/* Obeys a tick's follows, leaders first. Returns a ship whose leader follows it, or NO_UNIT. */
static int pass_follows(struct lines *lines) {
    const struct scene *scene = lines->scene;
    size_t depths[MAX_SHIPS] = {0};
    for (size_t i = 0; i < scene->ship_count; i++) {
        for (int ship = scene_ship(scene, i); lines->follow[ship];
             ship = lines->follow[ship]->leader) {
            if (++depths[i] > MAX_SHIPS) {
                return ship;
            }
        }
    }
    for (size_t turn = 0; turn < scene->ship_count * scene->ship_count; turn++) {
        const size_t number = turn % scene->ship_count;
        const int ship = scene_ship(scene, number);
        const struct order *order = lines->follow[ship];
        if (!order || depths[number] != turn / scene->ship_count + 1) {
            continue;
        }
        /* Where its leader is told on the same tick, the line is being put in another order. */
        const bool is_reordered = depths[number] > 1 && lines->stations[ship].leader != NO_UNIT;
        if (!is_reordered && is_in_line_of(lines->stations, order->leader, ship)) {
            return ship;
        }
        take_station(lines, ship, order->leader, order->gap);
    }
    memset(lines->follow, 0, sizeof lines->follow);
    return NO_UNIT;
}

/* Returns a ship whose follow closes a circle, or NO_UNIT. */
static int pass_time(struct lines *lines, int64_t until) {
    const struct scene *scene = lines->scene;
    for (int id = 0; id < MAX_UNITS; id++) {
        lines->stations[id] = (struct station){NO_UNIT};
    }
    for (size_t i = 0; i < scene->ship_count; i++) {
        const int ship = scene_ship(scene, i);
        if (scene->units[ship].follows != NO_UNIT) {
            take_station(lines, ship, scene->units[ship].follows, SETTING_NULL);
        }
    }
    for (int64_t tick = 0, next = 0; tick <= until && tick != INT64_MAX; tick = next) {
        next = INT64_MAX;
        for (size_t i = 0; i < scene->ship_count; i++) {
            const int64_t its_next = pass_orders(lines, scene_ship(scene, i), tick);
            next = its_next < next ? its_next : next;
        }
        const int circling = pass_follows(lines);
        if (circling != NO_UNIT) {
            return circling;
        }
    }
    return NO_UNIT;
}

void scene_lines_at(const struct scene *scene, int64_t tick, struct station stations[MAX_UNITS]) {
    pass_time(&(struct lines){scene, stations}, tick);
}

bool scene_find_void_order(const struct scene *scene, struct route_id *found,
                           struct problem *problem) {
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        const struct unit *unit = &scene->units[scene->ids[i]];
        for (size_t k = 0; k < unit->order_count; k++) {
            const struct order *order = &unit->orders[k];
            *found = (struct route_id){scene->ids[i], (int)k};
            if (k > 0 && order[-1].kind == ORDER_SINK) {
                problem_set(problem, "at: the unit sinks at %.10g s, and takes no order after that",
                            order[-1].at);
                return true;
            }
            if (order->kind == ORDER_FOLLOW &&
                unit_sinking_tick(&scene->units[order->leader]) <= order_tick(order)) {
                problem_set(problem, "follow: ship %d has sunk by then",
                            scene_number(scene, order->leader));
                return true;
            }
        }
    }
    struct station stations[MAX_UNITS];
    struct lines lines = {scene, stations};
    const int ship = pass_time(&lines, INT64_MAX);
    if (ship != NO_UNIT) {
        *found = (struct route_id){ship, (int)(lines.follow[ship] - scene->units[ship].orders)};
        problem_set(problem, "follow: ship %d follows this one at that time, so it can't lead it",
                    scene_number(scene, lines.follow[ship]->leader));
    }
    return ship != NO_UNIT;
}
