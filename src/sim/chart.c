#include "chart.h"

#include "fields.h"
#include "scene_check.h"

#include <cglm/struct/vec3.h>

#include <stdlib.h>
#include <string.h>

/* What one unit will sail, made ready before the chart is touched. */
struct draft {
    int unit;
    struct plan *plan;
    bool is_new;           /* otherwise the plan is one of the chart's */
    keel_passage *passage; /* to replace that plan's own, or NULL */
};

/* The ship's is the first. */
struct drafts {
    struct draft at[1 + MOST_MOVING_TARGETS];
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
static struct plan *reusable_plan(struct chart *chart, const struct drafts *drafts, int unit,
                                  const struct course *course, const struct course **planned) {
    *planned = &chart->scene.ship;
    if (unit == UNIT_SHIP) {
        return chart->ship.keel && same_route(course, *planned) ? &chart->ship : NULL;
    }
    for (size_t i = 0; i < chart->scene.target_count; i++) {
        struct plan *plan = chart->targets[i];
        *planned = &chart->scene.targets[i].course;
        if (plan && !is_drafted(drafts, plan) && same_route(course, *planned)) {
            return plan;
        }
    }
    return NULL;
}

static bool draft_unit(struct chart *chart, struct drafts *drafts, int unit,
                       const struct course *course, struct problem *problem) {
    if (drafts->count == COUNT_OF(drafts->at)) {
        return FAIL(problem, "targets: up to %d may move", MOST_MOVING_TARGETS);
    }
    const struct course *planned = NULL;
    struct plan *plan = reusable_plan(chart, drafts, unit, course, &planned);
    struct draft *draft = &drafts->at[drafts->count++];
    *draft = (struct draft){unit, plan ? plan : calloc(1, sizeof *plan), .is_new = !plan};
    if (!draft->plan) {
        return FAIL(problem, "out of memory");
    }
    if (draft->is_new) {
        return plan_build(draft->plan, course, problem);
    }
    if (same_settings(course, planned, SCOPE_SAILING)) {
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

static void install(struct chart *chart, const struct drafts *drafts) {
    for (size_t i = 0; i < MOST_TARGETS; i++) {
        destroy_plan(is_drafted(drafts, chart->targets[i]) ? NULL : chart->targets[i]);
        chart->targets[i] = NULL;
    }
    for (size_t i = 0; i < drafts->count; i++) {
        const struct draft *draft = &drafts->at[i];
        chart->routes_planned += draft->is_new;
        if (draft->passage) {
            keel_passage_destroy(draft->plan->passage);
            draft->plan->passage = draft->passage;
        }
        if (draft->unit != UNIT_SHIP) {
            chart->targets[draft->unit] = draft->plan;
        } else if (draft->is_new) {
            plan_free(&chart->ship);
            chart->ship = *draft->plan;
            free(draft->plan);
        }
    }
}

static bool same_targets(const struct chart *chart, const struct scene *scene,
                         const struct drafts *drafts) {
    if (scene->target_count != chart->scene.target_count) {
        return false;
    }
    for (size_t i = 1; i < drafts->count; i++) {
        if (chart->targets[drafts->at[i].unit] != drafts->at[i].plan) {
            return false;
        }
    }
    for (size_t i = 0; i < scene->target_count; i++) {
        const struct target *target = &scene->targets[i];
        if (!target->moves && !glms_vec3_eqv(target->position, chart->scene.targets[i].position)) {
            return false;
        }
    }
    return true;
}

static enum change change_to(const struct chart *chart, const struct scene *scene,
                             const struct drafts *drafts) {
    bool motion = scene_moving_count(scene) != scene_moving_count(&chart->scene);
    for (size_t i = 0; i < drafts->count; i++) {
        motion |= drafts->at[i].is_new || drafts->at[i].passage;
    }
    if (motion) {
        return CHANGE_MOTION;
    }
    bool guns = !same_targets(chart, scene, drafts);
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        guns |= FIELDS[field].scope == SCOPE_SCENE && field != FIELD_CROWD &&
                field_get(scene, UNIT_SHIP, field) != field_get(&chart->scene, UNIT_SHIP, field);
    }
    if (guns) {
        return CHANGE_GUNS;
    }
    const bool offer_is_due = chart->offers_fit && !chart->ship.fit_was_tried;
    return scene->crowd != chart->scene.crowd || offer_is_due ? CHANGE_LOOKS : CHANGE_NONE;
}

static bool is_all_jitter(const struct course *course, const struct plan *plan) {
    bool has_extent = false;
    for (size_t i = 1; plan->keel->kept_count == 1 && i < course->point_count; i++) {
        has_extent |= !glms_vec3_eqv(course->points[i], course->points[0]);
    }
    return has_extent && course->mode == KEEL_MODE_STROKE && course->jitter > 0;
}

static void finish_plan(struct chart *chart, int unit, struct plan *plan) {
    const struct course *course = scene_course(&chart->scene, unit);
    if (chart->offers_fit) {
        plan_offer_fit(plan, course);
    }
    if (unit == UNIT_SHIP && chart->scene.crowd > 0 && !plan->lanes.are_laid) {
        crowd_lanes_lay(&plan->lanes, plan->keel->route, plan_curve_count(plan), plan->size,
                        plan->closed);
    }
    if (!chart->warning.text[0] && plan->keel->turn_radius > course->turn_radius) {
        problem_set(
            &chart->warning,
            "turn_radius: %.6g is too small for floats at these coordinates; raised to %.6g",
            course->turn_radius, plan->keel->turn_radius);
        fail_in_unit(unit, &chart->warning);
    }
    if (!chart->warning.text[0] && is_all_jitter(course, plan)) {
        problem_set(&chart->warning,
                    "jitter: %.6g leaves out the whole stroke, so there is no route",
                    course->jitter);
        fail_in_unit(unit, &chart->warning);
    }
}

bool chart_update(struct chart *chart, const struct scene *scene, enum change *change,
                  struct problem *problem) {
    struct drafts drafts = {0};
    for (int unit = UNIT_SHIP; unit < (int)scene->target_count; unit++) {
        const struct course *course = scene_course(scene, unit);
        if (course && !draft_unit(chart, &drafts, unit, course, problem)) {
            discard(&drafts);
            return unit != UNIT_SHIP && FAIL(problem, "targets[%d]: %s", unit, problem->text);
        }
    }
    const enum change outdated = change_to(chart, scene, &drafts);
    if (!scene_copy(&chart->scene, scene)) {
        discard(&drafts);
        return FAIL(problem, "out of memory");
    }
    install(chart, &drafts);
    chart->warning.text[0] = '\0';
    finish_plan(chart, UNIT_SHIP, &chart->ship);
    for (size_t i = 1; i < drafts.count; i++) {
        finish_plan(chart, drafts.at[i].unit, drafts.at[i].plan);
    }
    if (change) {
        *change = outdated;
    }
    return true;
}

void chart_free(struct chart *chart) {
    for (size_t i = 0; i < MOST_TARGETS; i++) {
        destroy_plan(chart->targets[i]);
    }
    plan_free(&chart->ship);
    scene_free(&chart->scene);
    memset(chart, 0, sizeof *chart);
}

const struct plan *chart_plan(const struct chart *chart, int unit) {
    return unit == UNIT_SHIP ? &chart->ship : chart->targets[unit];
}

keel_motion chart_motion(const struct chart *chart, int unit, double seconds) {
    if (unit == UNIT_SHIP || chart->targets[unit]) {
        return plan_motion(chart_plan(chart, unit), seconds);
    }
    return (keel_motion){{chart->scene.targets[unit].position, {{0, 0, 1}}}, .arrived = true};
}
