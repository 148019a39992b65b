/* Whether a unit that is out of pace is stepping the curve parameter evenly. */
#ifndef BROADSIDE_EVEN_STEPS_H
#define BROADSIDE_EVEN_STEPS_H

#include "log_row.h"
#include "planned_scene.h"

enum { MAX_FIXES = 1024 };

/* Where the unit was at some times, on one route: the first that the ship sails any of. */
struct fixes {
    const struct plan *plan;
    keel_ending ending;
    double from, until; /* seconds: while the ship is on that route, with no order to stop */
    struct fix {
        struct logged time; /* since `from` */
        vec3s position;
        double doubt;
    } at[MAX_FIXES];
    size_t count;
    uint64_t offered, next_kept;
};

void fixes_begin(struct fixes *fixes, const struct planned_scene *planned);

/* For a finite row with a position and a time. Ever fewer are kept as the log goes on, so the first
 * laps are well covered however long it is. */
void fixes_offer(struct fixes *fixes, const struct log_row *row);

/* True if even steps at some rate give the fixes, and no steady speed does. */
bool fixes_show_even_steps(const struct fixes *fixes);

#endif
