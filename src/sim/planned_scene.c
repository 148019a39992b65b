#include "planned_scene.h"

#include "fields.h"
#include "scene_check.h"

#include <cglm/struct/vec3.h>

#include <stdlib.h>
#include <string.h>

/* What one unit will sail, made ready before the planned scene is touched. */
struct draft {
    int unit;
    struct plan *plan;
    bool is_new;           /* otherwise the plan is one of the planned scene's */
    keel_passage *passage; /* to replace that plan's own, or NULL */
};

/* The ship's is the first. */
struct drafts {
    struct draft at[1 + MAX_MOVING_TARGETS];
    size_t count;
};

static bool same_settings(const struct course *a, const struct course *b, enum field_scope scope) {
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        if (FIELDS[field].scope == scope && course_field(a, field) != course_field(b, field) &&
            field_applies(a, field)) {
            return false;
        }
    }
    return true;
}

static bool same_route(const struct course *a, const struct course *b) {
    if (a->point_count != b->point_count || !same_settings(a, b, SCOPE_ROUTE)) {
        return false;
    }
    for (size_t i = 0; i < a->point_count; i++) {
        if (!glms_vec3_eqv(a->points[i], b->points[i])) {
            return false;
        }
    }
    return true;
}

static bool is_drafted(const struct drafts *drafts, const struct plan *plan) {
    for (size_t i = 0; i < drafts->count; i++) {
        if (drafts->at[i].plan == plan) {
            return true;
        }
    }
    return false;
}

/* A target's plan is found under any index, since removing one target renumbers the rest. */
static struct plan *reusable_plan(struct planned_scene *planned, const struct drafts *drafts,
                                  int unit, const struct course *course,
                                  const struct course **before) {
    *before = &planned->scene.ship;
    if (unit == UNIT_SHIP) {
        return planned->ship.keel && same_route(course, *before) ? &planned->ship : NULL;
    }
    for (size_t i = 0; i < planned->scene.target_count; i++) {
        struct plan *plan = planned->targets[i];
        *before = &planned->scene.targets[i].course;
        if (plan && !is_drafted(drafts, plan) && same_route(course, *before)) {
            return plan;
        }
    }
    return NULL;
}

static bool draft_unit(struct planned_scene *planned, struct drafts *drafts, int unit,
                       const struct course *course, struct problem *problem) {
    if (drafts->count == COUNT_OF(drafts->at)) {
        return FAIL(problem, "targets: up to %d may move", MAX_MOVING_TARGETS);
    }
    const struct course *before = NULL;
    struct plan *plan = reusable_plan(planned, drafts, unit, course, &before);
    struct draft *draft = &drafts->at[drafts->count++];
    *draft = (struct draft){unit, plan ? plan : calloc(1, sizeof *plan), .is_new = !plan};
    if (!draft->plan) {
        return FAIL(problem, "out of memory");
    }
    if (draft->is_new) {
        return plan_build(draft->plan, course, problem);
    }
    if (same_settings(course, before, SCOPE_SAILING)) {
        return true;
    }
    draft->passage = plan_new_passage(plan, course, problem);
    return draft->passage != NULL;
}

static void destroy_plan(struct plan *plan) {
    if (plan) {
        plan_free(plan);
        free(plan);
    }
}

static void discard(const struct drafts *drafts) {
    for (size_t i = 0; i < drafts->count; i++) {
        keel_passage_destroy(drafts->at[i].passage);
        destroy_plan(drafts->at[i].is_new ? drafts->at[i].plan : NULL);
    }
}

static void install(struct planned_scene *planned, const struct drafts *drafts) {
    for (size_t i = 0; i < MAX_TARGETS; i++) {
        destroy_plan(is_drafted(drafts, planned->targets[i]) ? NULL : planned->targets[i]);
        planned->targets[i] = NULL;
    }
    for (size_t i = 0; i < drafts->count; i++) {
        const struct draft *draft = &drafts->at[i];
        planned->routes_planned += draft->is_new;
        if (draft->passage) {
            keel_passage_destroy(draft->plan->passage);
            draft->plan->passage = draft->passage;
        }
        if (draft->unit != UNIT_SHIP) {
            planned->targets[draft->unit] = draft->plan;
        } else if (draft->is_new) {
            plan_free(&planned->ship);
            planned->ship = *draft->plan;
            free(draft->plan);
        }
    }
}

static bool same_targets(const struct planned_scene *planned, const struct scene *scene,
                         const struct drafts *drafts) {
    if (scene->target_count != planned->scene.target_count) {
        return false;
    }
    for (size_t i = 1; i < drafts->count; i++) {
        if (planned->targets[drafts->at[i].unit] != drafts->at[i].plan) {
            return false;
        }
    }
    for (size_t i = 0; i < scene->target_count; i++) {
        const struct target *target = &scene->targets[i];
        if (!target->moves &&
            !glms_vec3_eqv(target->position, planned->scene.targets[i].position)) {
            return false;
        }
    }
    return true;
}

static enum change change_to(const struct planned_scene *planned, const struct scene *scene,
                             const struct drafts *drafts) {
    bool motion = scene_moving_count(scene) != scene_moving_count(&planned->scene);
    for (size_t i = 0; i < drafts->count; i++) {
        motion |= drafts->at[i].is_new || drafts->at[i].passage;
    }
    if (motion) {
        return CHANGE_MOTION;
    }
    bool guns = !same_targets(planned, scene, drafts);
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        guns |= FIELDS[field].scope == SCOPE_SCENE && field != FIELD_CROWD &&
                field_get(scene, UNIT_SHIP, field) != field_get(&planned->scene, UNIT_SHIP, field);
    }
    if (guns) {
        return CHANGE_GUNS;
    }
    const bool offer_is_due = planned->offers_fit && !planned->ship.fit_was_tried;
    return scene->crowd != planned->scene.crowd || offer_is_due ? CHANGE_LOOKS : CHANGE_NONE;
}

static bool is_all_jitter(const struct course *course, const struct plan *plan) {
    bool has_extent = false;
    for (size_t i = 1; plan->keel->kept_count == 1 && i < course->point_count; i++) {
        has_extent |= !glms_vec3_eqv(course->points[i], course->points[0]);
    }
    return has_extent && course->mode == KEEL_MODE_STROKE && course->jitter > 0;
}

static void finish_plan(struct planned_scene *planned, int unit, struct plan *plan) {
    const struct course *course = scene_course(&planned->scene, unit);
    if (planned->offers_fit) {
        plan_offer_fit(plan, course);
    }
    if (unit == UNIT_SHIP && planned->scene.crowd > 0 && !plan->lanes.are_laid) {
        crowd_lanes_lay(&plan->lanes, plan->keel->route, plan_curve_count(plan), plan->size,
                        plan->closed);
    }
    if (!planned->warning.text[0] && plan->keel->turn_radius > course->turn_radius) {
        problem_set(
            &planned->warning,
            "turn_radius: %.6g is too small for floats at these coordinates; raised to %.6g",
            course->turn_radius, plan->keel->turn_radius);
        fail_in_unit(unit, &planned->warning);
    }
    if (!planned->warning.text[0] && is_all_jitter(course, plan)) {
        problem_set(&planned->warning,
                    "jitter: %.6g leaves out the whole stroke, so there is no route",
                    course->jitter);
        fail_in_unit(unit, &planned->warning);
    }
}

bool planned_update(struct planned_scene *planned, const struct scene *scene, enum change *change,
                    struct problem *problem) {
    struct drafts drafts = {0};
    for (int unit = UNIT_SHIP; unit < (int)scene->target_count; unit++) {
        const struct course *course = scene_course(scene, unit);
        if (course && !draft_unit(planned, &drafts, unit, course, problem)) {
            discard(&drafts);
            return unit != UNIT_SHIP && FAIL(problem, "targets[%d]: %s", unit, problem->text);
        }
    }
    const enum change outdated = change_to(planned, scene, &drafts);
    if (!scene_copy(&planned->scene, scene)) {
        discard(&drafts);
        return FAIL(problem, "out of memory");
    }
    install(planned, &drafts);
    planned->warning.text[0] = '\0';
    finish_plan(planned, UNIT_SHIP, &planned->ship);
    for (size_t i = 1; i < drafts.count; i++) {
        finish_plan(planned, drafts.at[i].unit, drafts.at[i].plan);
    }
    if (change) {
        *change = outdated;
    }
    return true;
}

void planned_free(struct planned_scene *planned) {
    for (size_t i = 0; i < MAX_TARGETS; i++) {
        destroy_plan(planned->targets[i]);
    }
    plan_free(&planned->ship);
    scene_free(&planned->scene);
    memset(planned, 0, sizeof *planned);
}

const struct plan *planned_plan(const struct planned_scene *planned, int unit) {
    return unit == UNIT_SHIP ? &planned->ship : planned->targets[unit];
}

keel_motion planned_motion(const struct planned_scene *planned, int unit, double seconds) {
    if (unit == UNIT_SHIP || planned->targets[unit]) {
        return plan_motion(planned_plan(planned, unit), seconds);
    }
    return (keel_motion){{planned->scene.targets[unit].position, {{0, 0, 1}}}, .arrived = true};
}
