/* Where a shell meets a moving target. A shell flies straight, at one speed on XZ. */
#ifndef KEEL_INTERCEPT_H
#define KEEL_INTERCEPT_H

#include <keel/base.h>
#include <keel/passage.h>

KEEL_BEGIN_DECLS

typedef struct keel_intercept {
    bool found;
    vec3s aim;     /* where the target is when the shell gets there */
    double flight; /* seconds */
} keel_intercept;

/* The first meeting with a target that keeps its velocity. */
KEEL_API keel_status keel_intercept_steady(vec3s gun, double shell_speed, vec3s target,
                                           vec3s velocity, keel_intercept *intercept);

/* The first meeting with a target on its passage, for a shell fired at `time` that flies no farther
 * than `reach`. Allocates nothing. */
KEEL_API keel_status keel_intercept_passage(vec3s gun, double shell_speed,
                                            const keel_passage *target, double time, double reach,
                                            keel_intercept *intercept);

KEEL_END_DECLS

#endif
