/* The game loop in docs/library.md, exactly as it stands there. */
#include "allocations.h"
#include "answers.h"
#include "game_loop.h"

static const json_t *event_at(const json_t *game, const char *list, double time) {
    const json_t *event = NULL;
    FOR_EACH(event, game, list) {
        if (number_in(event, "time") == time) {
            break;
        }
    }
    return event;
}

static void play_frame(struct ship *ship, const json_t *game) {
    const double step = number_in(game, "step");
    const double time = ship->time + step;
    const vec3s start = point_in(game, "enemy");
    const vec3s velocity = point_in(game, "velocity");
    const vec3s enemy = ground(start.x + velocity.x * time, start.z + velocity.z * time);
    keel_solution shot;
    const size_t before = allocations_made();
    const bool fired = frame(ship, step, enemy, velocity, &shot);
    assert_int_equal(allocations_made(), before);

    const json_t *salvo = event_at(game, "salvos", time);
    require(fired == (salvo != NULL), "at %g s it %s", time, fired ? "fires" : "holds fire");
    if (salvo) {
        assert_true(says(salvo, "side", keel_side_name(shot.target.side)));
        assert_point(shot.intercept.aim, point_in(salvo, "aim"), TOLERANCE);
    }
    const json_t *motion = event_at(game, "motions", time);
    if (motion) {
        assert_motion(ship->now, motion);
    }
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

TEST(the_loop_gives_the_known_answers_and_a_frame_allocates_nothing) {
    check_each("games", check_game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_loop_gives_the_known_answers_and_a_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
