/* A route of very many curves has a coarser table, which must still keep its promises. */
#include "check.h"
#include "held.h"
#include "turning.h"

enum { CURVES = 20000 };

/* Eighths of a circle, which are most of what a turning radius makes. */
TEST(a_huge_route_of_arcs_is_small_and_accurate) {
    static keel_cubic arcs[CURVES];
    for (int i = 0; i < CURVES; i++) {
        arcs[i] = arc_cubic(20, i % 8 * M_PI / 4, (i % 8 + 1) * M_PI / 4, 0);
    }
    assert_ok(keel_set_allocator(&(keel_allocator){counted_allocate, counted_release}));
    keel_route *route = NULL;
    assert_ok(keel_route_create(arcs, CURVES, &route));
    /* A route of a few such arcs takes about 1,200 bytes for each. */
    assert_in_range(bytes_held / CURVES, 0, 700);
    assert_near(keel_route_length(route), CURVES * 5 * M_PI, 0.1 * CURVES / 1000 * 5);
    uint64_t seed = 1;
    for (int i = 0; i < 5000; i++) {
        const size_t curve = random_below(&seed, CURVES);
        const double along = random_between(&seed, 0, 5 * M_PI - 0.1);
        const double at = keel_route_curve_start(route, curve) + along;
        const double angle = (double)(curve % 8) * M_PI / 4 + along / 20;
        keel_pose poses[2];
        assert_ok(keel_route_follow(route, (double[]){at, at + 0.1}, 2, poses));
        assert_ground(poses[0].position, 20 * cos(angle), 20 * sin(angle), 1e-3);
        assert_near(ground_gap(poses[0].position, poses[1].position), 0.1, 1e-4);
        assert_near(heading_turn(poses[0].heading, poses[1].heading), 0.1 / 20, 0.002 * 0.1 / 20);
    }
    keel_route_destroy(route);
    assert_ok(keel_set_allocator(NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_huge_route_of_arcs_is_small_and_accurate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
