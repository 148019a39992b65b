/* A unit's settings: how points become a route, and how that is sailed. */
#ifndef KEEL_COURSE_H
#define KEEL_COURSE_H

#include <keel/base.h>
#include <keel/passage.h>
#include <keel/plan.h>

KEEL_BEGIN_DECLS

typedef struct keel_course {
    keel_plan_options plan;
    keel_sailing sailing; /* its turn_radius is not read: the plan's serves for both */
    double clearance;     /* at least 0: how far from land keel's own choices keep */
    bool keep_clear;
    /* Above 0, the unit slows for turns, so that speed² × curvature stays within it. */
    double turn_acceleration;
    /* At least 0: metres sailed while the rudder goes from straight to hard over. It has no effect
     * without a turning radius. */
    double rudder_length;
    double reserved[2]; /* room for later fields; leave it zero */
} keel_course;

/* The default plan and sailing, kept 3 m clear of land. */
KEEL_API keel_course keel_course_default(void);

KEEL_END_DECLS

#endif
