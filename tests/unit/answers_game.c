/* The known games, played by keel's ship and by the loop on keel 1.1's library page. */
#include "allocations.h"
#include "answers.h"
#include "page_loop.h"

static const json_t *event_at(const json_t *game, const char *list, double time) {
    const json_t *event = NULL;
    FOR_EACH(event, game, list) {
        if (number_in(event, "time") == time) {
            break;
        }
    }
    return event;
}

static keel_target enemy_at(const json_t *game, double time) {
    const vec3s start = point_in(game, "enemy");
    const vec3s velocity = point_in(game, "velocity");
    return (keel_target){NULL, ground(start.x + velocity.x * time, start.z + velocity.z * time),
                         velocity};
}

static void check_frame(const json_t *game, double time, keel_motion now, bool fired,
                        keel_side side, vec3s aim) {
    const json_t *salvo = event_at(game, "salvos", time);
    require(fired == (salvo != NULL), "at %g s it %s", time, fired ? "fires" : "holds fire");
    if (salvo) {
        assert_true(says(salvo, "side", keel_side_name(side)));
        assert_point(aim, point_in(salvo, "aim"), TOLERANCE);
    }
    const json_t *motion = event_at(game, "motions", time);
    if (motion) {
        assert_motion(now, motion);
    }
}

static void play_frame(struct ship *ship, const json_t *game) {
    const double step = number_in(game, "step");
    const keel_target enemy = enemy_at(game, ship->time + step);
    keel_solution shot;
    const size_t before = allocations_made();
    const bool fired = frame(ship, step, enemy.position, enemy.velocity, &shot);
    assert_int_equal(allocations_made(), before);
    check_frame(game, ship->time, ship->now, fired, shot.target.side, shot.intercept.aim);
}

static void check_game(const json_t *game) {
    struct ship ship = {0};
    for (int i = 0; i < number_in(game, "frames"); i++) {
        const json_t *given = event_at(game, "orders", ship.time);
        if (given) {
            vec3s stroke[MAX_POINTS];
            const size_t before = allocations_made();
            assert_true(order(&ship, stroke, points_in(given, "stroke", stroke)));
            /* So the count would have seen a frame's, too. */
            assert_true(allocations_made() > before);
        } else {
            /* An order that is refused leaves the ship on its course. */
            assert_false(order(&ship, (vec3s[]){ground(0, 0), ground(NAN, 0)}, 2));
        }
        play_frame(&ship, game);
    }
    assert_true(ship.now.arrived);
    keel_passage_destroy(ship.passage);
    keel_route_destroy(ship.route);
}

static void check_game_by_ship(const json_t *game) {
    const double step = number_in(game, "step");
    keel_course course = keel_course_default();
    course.sailing.acceleration = 2;
    keel_mount mounts[] = {keel_mount_broadside(KEEL_LEFT), keel_mount_broadside(KEEL_RIGHT)};
    mounts[0].reload = mounts[1].reload = 2;
    keel_ship *ship = NULL;
    assert_ok(keel_ship_create(NULL, 0, course, NULL, &ship));
    assert_ok(keel_ship_set_mounts(ship, mounts, 2));
    for (int i = 0; i < number_in(game, "frames"); i++) {
        const json_t *given = event_at(game, "orders", i * step);
        if (given) {
            vec3s stroke[MAX_POINTS];
            const size_t count = points_in(given, "stroke", stroke);
            assert_ok(keel_ship_order(ship, i * step, stroke + 1, count - 1, course));
        }
        const double time = (i + 1) * step;
        const keel_target enemy = enemy_at(game, time);
        keel_motion now;
        keel_shot shots[KEEL_MAX_MOUNTS] = {{0}};
        const bool fired = keel_ship_step(ship, time, step, &enemy, &now, shots) == 1;
        check_frame(game, time, now, fired, shots->side, shots->intercept.aim);
    }
    keel_ship_destroy(ship);
}

TEST(the_ship_gives_the_known_answers) {
    check_each("games", check_game_by_ship);
}

TEST(the_loop_gives_the_known_answers_and_a_frame_allocates_nothing) {
    check_each("games", check_game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ship_gives_the_known_answers),
        cmocka_unit_test(the_loop_gives_the_known_answers_and_a_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
