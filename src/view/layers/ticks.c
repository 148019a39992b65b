/* Dots at equal times, and the ghost that steps the curve parameter evenly instead. */
#include "evidence.h"
#include "layers.h"
#include "ship_model.h"

enum { MAX_TICKS = 160 };

static const double CLOSEST_TICKS = 34; /* points, on average */

static void draw_bar(const struct draw_context *context, keel_pose pose) {
    const vec3s across = starboard_of(pose.heading);
    const float reach = 6 / lens_zoom_at(context->lens, pose.position);
    pen_line(context->pen, xyz_step(pose.position, across, -reach),
             xyz_step(pose.position, across, reach), 1.2f, COLOR_FAULT);
}

void draw_ticks(const struct draw_context *context) {
    const struct lens *lens = context->lens;
    const struct even_times times =
        even_times_of(context->world->planned, context->world->unit, context->moment->tick,
                      CLOSEST_TICKS * lens->camera.span / lens->viewport.h, MAX_TICKS);
    const bool compare =
        shown(context->world, SHOW_COMPARE) && is_ship(context->scene, context->world->unit);
    for (int i = 0; i < times.count; i++) {
        const keel_motion mark = even_times_mark(context->world->planned, context->world->unit,
                                                 context->moment->tick, times, i);
        pen_dot(context->pen, mark.pose.position, 2.7f, COLOR_FOAM);
        if (compare) {
            draw_bar(context, even_parameter_twin(context->plan, mark));
        }
    }
    if (times.count > 0) {
        labels_add_legend(
            context->labels, COLOR_MUTED,
            phrase("A dot every %g s%s", times.interval, compare ? "; bars are the ghost's" : ""));
    }
}

void draw_even_steps(const struct draw_context *context) {
    const struct world *world = context->world;
    const struct plan *plan = planned_route(world->planned, world->ship, world->moment->tick)->plan;
    if (plan->length == 0) {
        return;
    }
    const keel_pose ghost = even_parameter_twin(plan, context->moment->units[world->ship].motion);

    model_draw_ghost(context, ghost, COLOR_FAULT);
    label_traveller(context, ghost.position,
                    0.4f * context->hull * lens_zoom_at(context->lens, ghost.position), RANK_MAIN,
                    COLOR_FAULT, phrase("even steps of t"));
}
