#include "passages.h"

enum { MOST = 600 };

struct passings {
    keel_passing items[MOST];
    size_t count;
};

static void add_passed(struct passings *list, struct sailed ship, const double *marks, size_t count,
                       double from, double to) {
    size_t added = 0;
    assert_ok(keel_passage_passed(ship.passage, marks, count, from, to, list->items + list->count,
                                  MOST - list->count, &added));
    for (; added > 0; added--, list->count++) {
        assert_true(list->items[list->count].time >= from && list->items[list->count].time <= to);
    }
}

/* `expected` has a digit for each mark passed, from just before the start, a tick at a time. */
static void expect_order(keel_route *route, keel_sailing sailing, size_t count, double legs,
                         const char *expected) {
    const struct sailed ship = sail(route, sailing);
    const double marks[] = {0, ship.length / 2, ship.length};
    const double leg = sailing.at_end == KEEL_END_STOP   ? keel_passage_arrival(ship.passage)
                       : sailing.at_end == KEEL_END_LOOP ? keel_passage_period(ship.passage)
                                                         : keel_passage_period(ship.passage) / 2;
    struct passings list = {0};
    for (int tick = 0; tick <= legs * 100; tick++) {
        add_passed(&list, ship, marks, count, (tick - 1) * leg / 100, tick * leg / 100);
    }
    char order[MOST + 1] = {0};
    for (size_t i = 0; i < list.count; i++) {
        order[i] = (char)('0' + list.items[i].mark);
    }
    assert_string_equal(order, expected);
    scuttle(ship);
}

static keel_route *line(void) {
    return line_route(ground(0, 0), ground(90, 120));
}

static keel_route *ring(void) {
    return route_through((vec3s[]){ground(60, 0), ground(-30, 52), ground(-30, -52)}, 3, true);
}

TEST(ends_and_seams_count_once) {
    expect_order(line(), (keel_sailing){10}, 3, 3, "012");
    expect_order(line(), (keel_sailing){10, .at_end = KEEL_END_LOOP}, 3, 2.1, "0120120");
    expect_order(line(), (keel_sailing){10, .at_end = KEEL_END_PINGPONG}, 3, 3, "0121012");
    expect_order(line(), (keel_sailing){10, 2, .at_end = KEEL_END_PINGPONG}, 3, 3, "0121012");
    expect_order(line(), (keel_sailing){10, .at_end = KEEL_END_PINGPONG, .turn_radius = 5}, 3, 3,
                 "0121012");
    expect_order(line(), (keel_sailing){10, .at_end = KEEL_END_LOOP, .turn_radius = 5}, 3, 2,
                 "0120120");
    expect_order(ring(), (keel_sailing){10, .at_end = KEEL_END_LOOP}, 2, 2, "01010");
    expect_order(ring(), (keel_sailing){10, .at_end = KEEL_END_LOOP, .turn_radius = 5}, 3, 2,
                 "01212");
}

TEST(the_last_mark_is_passed_on_the_tick_of_arrival) {
    for (int ticks = 1; ticks < 400; ticks++) {
        const struct sailed ship = sail(line_route(ground(0, 0), ground(ticks, 0)),
                                        (keel_sailing){120, .at_end = (keel_ending)(ticks % 3)});
        const int legs = ticks % 3 ? 1 + ticks * 1000 * (ticks % 2) : 1;
        const double end = (double)ticks * legs;
        struct passings list = {0};
        add_passed(&list, ship, &ship.length, 1, (end - 1) / 120, end / 120 - 1e-13 * ticks);
        assert_int_equal(list.count, 1);
        scuttle(ship);
    }
}

/* Watches the distance in small steps. The marks are clear of the route's ends. */
static void watch(struct passings *list, struct sailed ship, const double *marks, size_t count) {
    keel_motion before = motion_at(ship, 0);
    for (int step = 1; step <= 6000; step++) {
        const keel_motion now = motion_at(ship, step / 100.0);
        for (size_t rank = 0; rank < count && fabs(now.distance - before.distance) < 2; rank++) {
            const size_t i = now.returning ? count - 1 - rank : rank;
            if ((before.distance < marks[i]) != (now.distance < marks[i])) {
                list->items[list->count++] = (keel_passing){i, step / 100.0 - 0.005};
            }
        }
        before = now;
    }
}

TEST(each_mark_is_passed_once_however_time_is_cut) {
    uint64_t seed = 1;
    for (int round = 0; round < 150; round++) {
        const struct sailed ship =
            sail(random_route(&seed, 60, 5, round % 3 == 0), random_sailing(&seed, 25));
        double marks[7] = {0};
        for (int i = 1; i < 7; i++) {
            marks[i] = i == 6 ? ship.length : ship.length * (i + random_between(&seed, 0, 1)) / 7;
        }
        struct passings watched = {0};
        struct passings inner = {0};
        watch(&watched, ship, marks + 1, 5);
        add_passed(&inner, ship, marks + 1, 5, 0, 60);
        assert_int_equal(inner.count, watched.count);
        for (size_t i = 0; i < inner.count; i++) {
            assert_int_equal(inner.items[i].mark, watched.items[i].mark);
            assert_near(inner.items[i].time, watched.items[i].time, 0.0051);
        }

        /* Frames end on the passings themselves, and just either side of them. */
        struct passings whole = {0};
        struct passings cut = {0};
        add_passed(&whole, ship, marks, 7, -1, 60);
        double from = -1;
        for (size_t i = 0; i <= 3 * whole.count; i++) {
            const double nudge = ((double)(i % 3) - 1) * pow(10, random_between(&seed, -15, -1));
            const double to = i < 3 * whole.count ? whole.items[i / 3].time + nudge : 60;
            add_passed(&cut, ship, marks, 7, from, fmin(to, 60));
            from = fmax(from, fmin(to, 60));
        }
        assert_int_equal(cut.count, whole.count);
        for (size_t i = 0; i < cut.count; i++) {
            assert_int_equal(cut.items[i].mark, whole.items[i].mark);
            assert_near(cut.items[i].time, whole.items[i].time, 1e-7);
            assert_true(i == 0 || whole.items[i].time >= whole.items[i - 1].time - 1e-12);
        }
        scuttle(ship);
    }
}

TEST(endless_laps_fill_the_list_or_are_refused) {
    const double mark = 0;
    for (int power = 0; power < 300; power += 4) {
        const struct sailed ship =
            sail(line(), (keel_sailing){pow(10, power), .at_end = KEEL_END_PINGPONG});
        keel_passing passings[4];
        size_t count = 0;
        assert_ok(keel_passage_passed(ship.passage, &mark, 1, 0, 1e300, passings, 4, &count));
        assert_int_equal(count, 4);
        assert_near(passings[3].time * ship.sailing.speed, 1200, 1e-6);
        assert_int_equal(keel_passage_passed(ship.passage, &mark, 1, 1, 2, passings, 4, &count),
                         power > 16 ? KEEL_ERROR_TOO_LARGE : KEEL_OK);
        scuttle(ship);
    }
}

TEST(bad_arguments_are_refused) {
    const struct sailed ship = sail(line(), keel_sailing_default());
    const double marks[] = {5, 4, NAN};
    keel_passing passing;
    size_t count = 9;
    const keel_status results[] = {
        keel_passage_passed(ship.passage, marks + 2, 1, 0, 1, &passing, 1, &count),
        keel_passage_passed(ship.passage, marks, 1, NAN, 1, &passing, 1, &count),
        keel_passage_passed(ship.passage, marks, 1, 0, INFINITY, &passing, 1, &count),
        keel_passage_passed(ship.passage, marks, 2, 0, 1, &passing, 1, &count),
        keel_passage_passed(NULL, marks, 1, 0, 1, &passing, 1, &count),
        keel_passage_passed(ship.passage, NULL, 1, 0, 1, &passing, 1, &count),
        keel_passage_passed(ship.passage, marks, 1, 0, 1, NULL, 1, &count),
        keel_passage_passed(ship.passage, marks, 1, 0, 1, &passing, 1, NULL)};
    for (size_t i = 0; i < LENGTH_OF(results); i++) {
        assert_int_equal(results[i], i < 3 ? KEEL_ERROR_NOT_FINITE : KEEL_ERROR_ARGUMENT);
    }
    assert_int_equal(count, 0);
    assert_ok(keel_passage_passed(ship.passage, NULL, 0, 0, 1, NULL, 0, &count));
    scuttle(ship);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ends_and_seams_count_once),
        cmocka_unit_test(the_last_mark_is_passed_on_the_tick_of_arrival),
        cmocka_unit_test(each_mark_is_passed_once_however_time_is_cut),
        cmocka_unit_test(endless_laps_fill_the_list_or_are_refused),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
