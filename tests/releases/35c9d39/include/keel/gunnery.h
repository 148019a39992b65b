/* Whether to fire and where: side, arc, range and lead together. Nothing here allocates. */
#ifndef KEEL_GUNNERY_H
#define KEEL_GUNNERY_H

#include <keel/aim.h>
#include <keel/base.h>
#include <keel/intercept.h>
#include <keel/passage.h>

KEEL_BEGIN_DECLS

typedef enum keel_lead {
    KEEL_LEAD_NONE,   /* where the target is */
    KEEL_LEAD_LINEAR, /* where a shell would meet it if it kept its velocity */
    KEEL_LEAD_EXACT   /* where a shell first meets it on its route */
} keel_lead;

typedef struct keel_gunnery {
    keel_guns guns;
    double shell_speed; /* above 0 */
    keel_lead lead;
} keel_gunnery;

/* The aim point decides, so a target that is sailing into arc or range is fired on before it gets
 * there. More range can cure OUT_OF_RANGE, but never UNCATCHABLE. */
typedef enum keel_hold {
    KEEL_HOLD_NONE, /* the battery on the target's side may fire */
    KEEL_HOLD_OUT_OF_ARC,
    KEEL_HOLD_OUT_OF_RANGE,
    KEEL_HOLD_CROSSING,   /* the aim point is in range, on a side that the target is not on */
    KEEL_HOLD_UNCATCHABLE /* no shell meets the target, however far it flies */
} keel_hold;

typedef struct keel_solution {
    keel_aim target; /* at where it is now; its side is keel_side_beyond_rounding's */
    keel_intercept intercept;
    keel_aim aim; /* at the intercept's aim point, if that was found */
    keel_hold hold;
} keel_solution;

/* The default guns, shells of 120 m/s and the exact lead. */
KEEL_API keel_gunnery keel_gunnery_default(void);

/* keel_side_of, but on the line wherever the rounding of a pose from a route could tip it. For a
 * ship within 150 m of the origin, that is under 1 mm to each side at a distance of 75 m, and under
 * 2 mm at 150 m. It assumes metres, and a route whose handles are not much shorter than 4. */
KEEL_API keel_side keel_side_beyond_rounding(keel_pose ship, vec3s target);

/* For a target with a steady velocity, which may be zero. The exact lead is then the linear one.
 * After an error, here and below, fire is held. */
KEEL_API keel_status keel_solve_steady(keel_pose ship, vec3s target, vec3s velocity,
                                       keel_gunnery gunnery, keel_solution *solution);

/* For a target on its passage, at `time`. */
KEEL_API keel_status keel_solve_passage(keel_pose ship, const keel_passage *target, double time,
                                        keel_gunnery gunnery, keel_solution *solution);

KEEL_END_DECLS

#endif
