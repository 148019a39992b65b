#include "check.h"

static const double TICK = 1.0 / 120;

static int salvos(keel_battery *battery, double reload, int from, int to) {
    int count = 0;
    for (int tick = from; tick <= to; tick++) {
        const bool loaded = keel_battery_loaded(*battery, reload, tick / 120.0) == 1;
        assert_true(keel_battery_fire(battery, reload, tick / 120.0, TICK) == loaded);
        assert_true(!keel_battery_fire(battery, reload, tick / 120.0, TICK));
        count += loaded;
    }
    return count;
}

TEST(a_reload_is_not_rounded_up_to_a_tick) {
    assert_int_equal(salvos(&(keel_battery){0}, 0.11, 0, 60 * 120), 546);
}

/* In integers, salvo n is due n × reload after the first, and fires on the next whole tick. */
TEST(every_salvo_of_an_hour_is_on_its_tick) {
    const int64_t milliseconds[] = {9, 25, 100, 110, 123, 700, 2000, 7000};
    for (size_t i = 0; i < LENGTH_OF(milliseconds); i++) {
        keel_battery battery = {0};
        const int64_t first = (int64_t)i * 1001 - 2002;
        int64_t fired = 0;
        for (int64_t tick = first; tick <= 432000; tick++) {
            const bool due = (tick - first) * 1000 >= fired * milliseconds[i] * 120;
            const double reload = (double)milliseconds[i] / 1000;
            require(keel_battery_fire(&battery, reload, (double)tick / 120, TICK) == due,
                    "reload %g, tick %d", reload, (int)tick);
            fired += due;
        }
    }
}

TEST(waiting_loaded_earns_no_extra_shots) {
    for (int wait = 15; wait < 60; wait++) {
        keel_battery battery = {0};
        assert_int_equal(salvos(&battery, 0.11, 0, 0), 1);
        assert_int_equal(salvos(&battery, 0.11, wait, wait + 13), 1);
        assert_int_equal(salvos(&battery, 0.11, wait + 14, wait + 14), 1);
    }
}

TEST(a_reload_shorter_than_a_step_fires_once_a_step_and_banks_nothing) {
    const double reloads[] = {1e-300, 0.001, 0.004, 0.008, TICK};
    for (size_t i = 0; i < LENGTH_OF(reloads); i++) {
        keel_battery battery = {0};
        assert_int_equal(salvos(&battery, reloads[i], 1, 600), 600);
        assert_true(battery.loaded_at > 5);
    }
}

TEST(a_long_frame_banks_nothing) {
    keel_battery battery = {0};
    assert_true(keel_battery_fire(&battery, 0.1, 1, TICK));
    assert_true(keel_battery_fire(&battery, 0.1, 1.5, 0.5));
    assert_false(keel_battery_fire(&battery, 0.1, 1.51, 0.01));
}

TEST(uneven_frames_keep_the_rate) {
    uint64_t seed = 1;
    keel_battery battery = {0};
    double now = 0;
    int count = keel_battery_fire(&battery, 0.37, now, 0);
    for (int frame = 0; frame < 20000; frame++) {
        const double step = random_between(&seed, 0.001, 0.3);
        now += step;
        count += keel_battery_fire(&battery, 0.37, now, step);
        assert_int_equal(count, 1 + (int)(now / 0.37));
    }
}

TEST(the_loaded_share_rises_evenly) {
    keel_battery battery = {0};
    assert_true(keel_battery_fire(&battery, 2, -2, TICK));
    for (int i = 0; i < 12; i++) {
        assert_near(keel_battery_loaded(battery, 2, -2 + i / 4.0), fmin(i / 8.0, 1), 1e-12);
    }
}

TEST(bad_arguments_never_fire) {
    keel_battery battery = {0};
    const double bad[] = {NAN, INFINITY, -1};
    for (size_t i = 0; i < LENGTH_OF(bad); i++) {
        assert_false(keel_battery_fire(&battery, bad[i], 1, TICK));
        assert_false(keel_battery_fire(&battery, 2, 1, bad[i]));
        assert_near(keel_battery_loaded(battery, bad[i], 1), 0, 0);
    }
    assert_false(keel_battery_fire(&battery, 0, 1, TICK));
    assert_false(keel_battery_fire(&battery, 2, NAN, TICK));
    assert_false(keel_battery_fire(NULL, 2, 1, TICK));
    assert_near(battery.loaded_at, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reload_is_not_rounded_up_to_a_tick),
        cmocka_unit_test(every_salvo_of_an_hour_is_on_its_tick),
        cmocka_unit_test(waiting_loaded_earns_no_extra_shots),
        cmocka_unit_test(a_reload_shorter_than_a_step_fires_once_a_step_and_banks_nothing),
        cmocka_unit_test(a_long_frame_banks_nothing),
        cmocka_unit_test(uneven_frames_keep_the_rate),
        cmocka_unit_test(the_loaded_share_rises_evenly),
        cmocka_unit_test(bad_arguments_never_fire),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
