/* Traces of seeded squadrons among islands, held against plain geometry. BROADSIDE_ROUNDS says how
 * many scenes; tests/heavy/squadrons.sh runs thousands. */
#include "traces.h"

enum { MOST_SHIPS = 6, CORNERS = 6, ISLANDS = 2, SECONDS = 45, SAMPLE_TICKS = 24 };

/* Metres within which floats and a trace's digits cannot tell. */
static const double DOUBT = 0.01;

struct squadron {
    char text[8192];
    size_t length, ships;
    vec3s islands[ISLANDS][CORNERS];
    double acceleration, radius;
};

#define SAY(squadron, ...)                                                                         \
    ((squadron)->length +=                                                                         \
     (size_t)snprintf((squadron)->text + (squadron)->length,                                       \
                      sizeof(squadron)->text - (squadron)->length, __VA_ARGS__))

static void say_points(struct squadron *squadron, uint64_t *seed, size_t count) {
    SAY(squadron, "'points':[");
    for (size_t i = 0; i < count; i++) {
        const vec3s point = random_point(seed, 200, 0);
        SAY(squadron, "%s[%.0f,%.0f]", i ? "," : "", point.x, point.z);
    }
    SAY(squadron, "]");
}

/* Only ship 0 is followed, and it never sinks, so that none is refused. */
static void say_orders(struct squadron *squadron, uint64_t *seed, size_t ship) {
    SAY(squadron, "'mounts':[{'bearing':0,'arc':360,'offset':[0,7],'reload':3}],'orders':[");
    double at = random_between(seed, 1, 25);
    for (size_t i = 0; i < 3 && at < 35 && (ship == 0 || random_below(seed, 2)); i++) {
        SAY(squadron, "%s{'at':%.1f,", i ? "," : "", at);
        at += random_between(seed, 0, 15);
        const size_t kind = random_below(seed, 8);
        if (kind == 0 && (ship == 1 || ship + 1 == squadron->ships)) {
            SAY(squadron, "'sink':true}");
            break;
        }
        if (kind == 1) {
            SAY(squadron, "'stop':true}");
        } else if (kind == 2) {
            SAY(squadron, "'speed':%zu}", 4 * random_below(seed, 3));
        } else if (kind < 6 && ship > 0) {
            SAY(squadron, "'follow':0}");
        } else {
            say_points(squadron, seed, 1 + random_below(seed, 2));
            SAY(squadron, ",'queue':%s}", kind == 7 ? "true" : "false");
        }
    }
    SAY(squadron, "]");
}

static void make_squadron(struct squadron *squadron, uint64_t seed) {
    *squadron = (struct squadron){.ships = 2 + random_below(&seed, MOST_SHIPS - 1)};
    squadron->acceleration = 2 * (double)random_below(&seed, 2);
    squadron->radius = 12 * (double)random_below(&seed, 3);
    SAY(squadron, "{'turn_radius':%g,'acceleration':%s,'at_end':'%s',", squadron->radius,
        squadron->acceleration > 0 ? "2" : "null", random_below(&seed, 4) ? "stop" : "pingpong");
    say_points(squadron, &seed, 3);
    SAY(squadron, ",'targets':[{");
    say_points(squadron, &seed, 2);
    SAY(squadron, "}],");
    say_orders(squadron, &seed, 0);
    for (size_t i = 1; i < squadron->ships; i++) {
        SAY(squadron, "%s{'follows':%zu,", i == 1 ? ",'ships':[" : ",", i - 1);
        say_orders(squadron, &seed, i);
        SAY(squadron, "}");
    }
    for (size_t i = 0; i < ISLANDS; i++) {
        const double x = random_between(&seed, 50, 150) * (i ? 1 : -1);
        const double z = random_between(&seed, -150, 150);
        SAY(squadron, i ? "],[" : "],'islands':[[");
        for (size_t k = 0; k < CORNERS; k++) {
            const double out = random_between(&seed, 12, 45);
            const double angle = 2 * M_PI * (double)k / CORNERS;
            const vec3s corner = ground(round(x + out * cos(angle)), round(z + out * sin(angle)));
            squadron->islands[i][k] = corner;
            SAY(squadron, "%s[%.0f,%.0f]", k ? "," : "", corner.x, corner.z);
        }
    }
    SAY(squadron, "]]}");
}

static double cross(vec3s from, vec3s a, vec3s b) {
    return ((double)a.x - from.x) * ((double)b.z - from.z) -
           ((double)a.z - from.z) * ((double)b.x - from.x);
}

static double between(vec3s a, vec3s b) {
    return hypot((double)a.x - b.x, (double)a.z - b.z);
}

/* By the edges that a ray east crosses, and the nearest of all. Below 0 inland. */
static double from_shore(const vec3s *corners, vec3s point) {
    double least = HUGE_VAL;
    bool is_inside = false;
    for (size_t k = 0; k < CORNERS; k++) {
        const vec3s a = corners[k];
        const vec3s b = corners[(k + 1) % CORNERS];
        const double length = between(a, b);
        const double along =
            ((point.x - a.x) * (b.x - a.x) + (point.z - a.z) * (b.z - a.z)) / length;
        least = fmin(least, along < 0 || along > length ? between(point, along < 0 ? a : b)
                                                        : fabs(cross(a, b, point)) / length);
        is_inside ^= (a.z > point.z) != (b.z > point.z) && (cross(a, b, point) > 0) == (b.z > a.z);
    }
    return is_inside ? -least : least;
}

static json_t *ship_in(json_t *sample, size_t ship) {
    return ship == 0 ? sample : item(sample, "ships", ship - 1);
}

static bool is_afloat(json_t *sample, size_t ship) {
    return json_is_array(json_object_get(ship_in(sample, ship), "position"));
}

static vec3s position_in(json_t *sample, size_t ship) {
    return point(json_object_get(ship_in(sample, ship), "position"));
}

/* `other` is the ship itself for land. A hazard's own ends may fall either way. */
static void check_listed(const struct squadron *squadron, json_t *trace, double time, size_t ship,
                         size_t other, double margin) {
    bool is_listed = false;
    bool is_at_end = false;
    for (size_t i = 0; item(trace, "hazards", i); i++) {
        json_t *hazard = item(trace, "hazards", i);
        const double with =
            json_object_get(hazard, "other") ? number(hazard, "other") : (double)ship;
        if (number(hazard, "ship") == (double)ship && with == (double)other) {
            is_listed |=
                number(hazard, "from") <= time + 1e-4 && time <= number(hazard, "to") + 1e-4;
            is_at_end |= isinf(margin) && fabs(number(hazard, "to") - time) < 1e-4;
        }
    }
    require(fabs(margin) < DOUBT || is_at_end || is_listed == (margin < 0),
            "ships %zu and %zu at %g s have a margin of %g in %s", ship, other, time, margin,
            squadron->text);
}

static void check_sample(const struct squadron *squadron, json_t *trace, size_t index) {
    json_t *sample = item(trace, "samples", index);
    json_t *earlier = item(trace, "samples", index - (index > 0));
    const double time = number(sample, "time");
    const double seconds = time - number(earlier, "time");
    for (size_t ship = 0; ship < squadron->ships; ship++) {
        const bool floats = is_afloat(sample, ship);
        const vec3s at = floats ? position_in(sample, ship) : ground(0, 0);
        check_listed(squadron, trace, time, ship, ship,
                     floats ? fmin(from_shore(squadron->islands[0], at),
                                   from_shore(squadron->islands[1], at)) -
                                  3
                            : HUGE_VAL);
        for (size_t other = ship + 1; other < squadron->ships; other++) {
            check_listed(squadron, trace, time, ship, other,
                         floats && is_afloat(sample, other)
                             ? between(at, position_in(sample, other)) - 6
                             : HUGE_VAL);
        }
        if (floats) {
            const double turned =
                between(point(json_object_get(ship_in(sample, ship), "heading")),
                        point(json_object_get(ship_in(earlier, ship), "heading")));
            require(between(at, position_in(earlier, ship)) <= 12.5 * seconds + DOUBT &&
                        (squadron->radius == 0 ||
                         turned <= 1.03 * 12.5 * seconds / squadron->radius + 0.01),
                    "ship %zu jumps at %g s in %s", ship, time, squadron->text);
        }
    }
}

/* Only an island on which one of the two units stands does not count. */
static void check_shot(const struct squadron *squadron, json_t *shot) {
    const vec3s from = point(json_object_get(shot, "from"));
    const vec3s aim = point(json_object_get(shot, "aim"));
    const double time = round(number(shot, "time") * TICKS_PER_SECOND) / TICKS_PER_SECOND;
    const int units[] = {scene_ship(&scene, (size_t)number(shot, "ship")), scene_target(&scene, 0)};
    for (size_t i = 0; i < ISLANDS; i++) {
        const vec3s *corners = squadron->islands[i];
        bool crosses = from_shore(corners, from) < -DOUBT;
        for (size_t k = 0; k < CORNERS; k++) {
            const vec3s a = corners[k];
            const vec3s b = corners[(k + 1) % CORNERS];
            crosses |= cross(from, aim, a) * cross(from, aim, b) < 0 &&
                       cross(a, b, from) * cross(a, b, aim) < 0;
        }
        for (size_t k = 0; k < 2; k++) {
            crosses &=
                from_shore(corners, planned_motion(planned, units[k], time).pose.position) > DOUBT;
        }
        require(!crosses, "a shell crosses land at %g s in %s", time, squadron->text);
    }
}

static json_t *long_trace(void) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    trace_write(stream,
                &(struct trace){planned, (int64_t)SECONDS * TICKS_PER_SECOND, SAMPLE_TICKS});
    fclose(stream);
    json_t *trace = json_loads(text, JSON_DECODE_INT_AS_REAL, NULL);
    free(text);
    assert_non_null(trace);
    return trace;
}

TEST(hazards_are_just_those_that_happen_and_no_shell_crosses_land_and_no_ship_jumps) {
    const char *more = getenv("BROADSIDE_ROUNDS");
    size_t hazards = 0;
    size_t shots = 0;
    const size_t rounds = more ? strtoul(more, NULL, 10) : 25;
    for (size_t round = 1; round <= rounds; round++) {
        static struct squadron squadron;
        make_squadron(&squadron, round);
        sail(squadron.text, 0);
        json_t *trace = long_trace();
        for (size_t i = 0; item(trace, "samples", i); i++) {
            check_sample(&squadron, trace, i);
        }
        for (size_t i = 0; item(trace, "shots", i); i++, shots++) {
            check_shot(&squadron, item(trace, "shots", i));
        }
        for (size_t i = 0; item(trace, "hazards", i); i++, hazards++) {
            assert_true(i == 0 || number(item(trace, "hazards", i - 1), "from") <=
                                      number(item(trace, "hazards", i), "from"));
        }
        json_decref(trace);
    }
    print_message("%zu scenes had %zu hazards and %zu salvos\n", rounds, hazards, shots);
    assert_true(hazards > rounds / 2 && shots > rounds);
}

/* Ship 0 may not follow its own follower, but that order never comes into force. */
TEST(a_follow_is_outdone_by_a_later_order_on_its_tick) {
    json_t *trace = trace_of("{'points': [[0, 0], [0, 400]], 'ships': [{'follows': 0}],"
                             " 'orders': [{'at': 8, 'follow': 1}, {'at': 8, 'stop': true}]}");
    json_t *last = item(trace, "samples", json_array_size(json_object_get(trace, "samples")) - 1);
    assert_near(point(json_object_get(last, "position")).z, 80, DOUBT);
    assert_near(point(json_object_get(item(last, "ships", 0), "position")).z, 50, DOUBT);
    json_decref(trace);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            hazards_are_just_those_that_happen_and_no_shell_crosses_land_and_no_ship_jumps),
        cmocka_unit_test(a_follow_is_outdone_by_a_later_order_on_its_tick),
    };
    return cmocka_run_group_tests(tests, create, destroy);
}
