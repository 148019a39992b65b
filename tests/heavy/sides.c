/* Prints the sides of seeded targets that lie on, or a rounding error from, a ship's line. Every
 * processor must print the same. */
#include "samples.h"

#include <stdio.h>

enum { SHIPS = 2000, TARGETS = 64 };

int main(void) {
    uint64_t seed = 1;
    for (int i = 0; i < SHIPS; i++) {
        keel_pose ship = {.position = random_point(&seed, ldexp(1, i % 40 - 20), 0)};
        ship.heading = random_point(&seed, 1, 0);
        if (i % 4 == 0) {
            /* From here, a power of two times the heading is exactly on the line. */
            ship.position = ground(-ship.heading.x, -ship.heading.z);
        }
        vec3s targets[TARGETS];
        for (int j = 0; j < TARGETS; j++) {
            const double ahead = ldexp(1, j - TARGETS / 2);
            targets[j] = ground(ship.position.x + ahead * ship.heading.x,
                                ship.position.z + ahead * ship.heading.z);
        }
        keel_side batch[TARGETS];
        if (keel_sides_of_targets(ship, targets, TARGETS, batch) != KEEL_OK) {
            return 1;
        }
        for (int j = 0; j < TARGETS; j++) {
            printf("%s %s\n", keel_side_name(batch[j]),
                   keel_side_name(keel_side_of(ship.position, ship.heading, targets[j])));
        }
    }
    return 0;
}
