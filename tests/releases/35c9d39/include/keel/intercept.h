/* Where a shell meets a moving target. A shell flies straight, at one speed on XZ. */
#ifndef KEEL_INTERCEPT_H
#define KEEL_INTERCEPT_H

#include <keel/base.h>
#include <keel/passage.h>

KEEL_BEGIN_DECLS

typedef struct keel_intercept {
    bool found;    /* if not, the rest is zero */
    vec3s aim;     /* where the target is when the shell gets there */
    double flight; /* seconds */
} keel_intercept;

/* The first meeting with a target that keeps its velocity. */
KEEL_API keel_status keel_intercept_steady(vec3s gun, double shell_speed, vec3s target,
                                           vec3s velocity, keel_intercept *intercept);

/* The first meeting with a target on its passage, for a shell fired at `time` that flies no farther
 * than `reach`, which may be infinite. The target may be faster than the shell, and may stop,
 * reverse or jump back to its start; a jump over the shell is no meeting. `aim` is
 * keel_passage_at's position at time + flight. A graze shallower than the route's own error may be
 * passed over, and so may a meeting on a route whose cubics don't meet. Allocates nothing, and
 * takes a bounded time. */
KEEL_API keel_status keel_intercept_passage(vec3s gun, double shell_speed,
                                            const keel_passage *target, double time, double reach,
                                            keel_intercept *intercept);

KEEL_END_DECLS

#endif
