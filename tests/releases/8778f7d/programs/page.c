#include <keel/keel.h>
#include <stdio.h>

int main(void) {
    const vec3s stroke[] = {{{60, 0, -20}}, {{65, 0, 20}}, {{90, 0, 55}}}, goal = {{90, 0, -60}};
    static keel_target enemy; /* at the origin; set its position and velocity, or its ship */
    keel_course course = keel_course_default();
    course.plan.turn_radius = 4;
    keel_ship *ship;
    if (keel_ship_create(stroke, 3, course, NULL, &ship) != KEEL_OK) return 1;

    for (int frame = 0; frame < 200; frame++) {
        const double time = frame / 60.0;
        if (frame == 70) keel_ship_order(ship, time, &goal, 1, course);
        keel_motion now; /* where to draw it */
        keel_shot shots[KEEL_MAX_MOUNTS];
        const size_t count = keel_ship_step(ship, time, 1 / 60.0, &enemy, &now, shots);
        for (size_t i = 0; i < count; i++) printf("%s at %.1f s; ", keel_side_name(shots[i].side), time);
    }
    printf("arrives at %.0f s\n", keel_ship_arrival(ship));
    keel_ship_destroy(ship);
}
