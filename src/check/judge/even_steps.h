/* Whether a unit that is out of pace is stepping the curve parameter evenly. */
#ifndef BROADSIDE_EVEN_STEPS_H
#define BROADSIDE_EVEN_STEPS_H

#include "log_row.h"
#include "planned_scene.h"

enum { MAX_TIMED_PLACES = 1024 };

/* Where the unit was at some times, on one route: the first that the ship sails any of. */
struct timed_places {
    const struct plan *plan;
    keel_ending ending;
    double from, until; /* seconds: while the ship is on that route, with no order to stop */
    struct timed_place {
        struct logged time; /* since `from` */
        vec3s position;
        double doubt;
    } at[MAX_TIMED_PLACES];
    size_t count;
    uint64_t rows_seen, next_kept;
};

void timed_places_begin(struct timed_places *places, const struct planned_scene *planned);

/* For a finite row with a position and a time. Ever fewer are kept as the log goes on, so the first
 * laps are well covered however long it is. */
void timed_places_add(struct timed_places *places, const struct log_row *row);

/* True if even steps at some rate give the places, and no steady speed does. */
bool shows_even_steps(const struct timed_places *places);

#endif
