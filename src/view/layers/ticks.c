/* Dots at equal times, and the ghost that steps the curve parameter evenly instead. */
#include "compare.h"
#include "even_times.h"
#include "layers.h"
#include "ship_model.h"

enum { MOST_TICKS = 160 };

static const double CLOSEST_TICKS = 34; /* points, on average */

static void draw_bar(const struct easel *easel, keel_pose pose) {
    const vec3s across = starboard_of(pose.heading);
    const float reach = 6 / lens_zoom_at(easel->lens, pose.position);
    pen_line(easel->pen, xyz_step(pose.position, across, -reach),
             xyz_step(pose.position, across, reach), 1.2f, COLOR_FAULT);
}

void draw_ticks(const struct easel *easel) {
    const struct lens *lens = easel->lens;
    const struct even_times times = even_times_of(
        easel->plan, CLOSEST_TICKS * lens->camera.span / lens->viewport.h, MOST_TICKS);
    const bool compare = shown(easel->world, SHOW_COMPARE) && easel->world->unit == UNIT_SHIP;
    for (int i = 0; i < times.count; i++) {
        const keel_motion mark = even_times_mark(easel->plan, times, i);
        pen_dot(easel->pen, mark.pose.position, 2.7f, COLOR_FOAM);
        if (compare) {
            draw_bar(easel, even_parameter_twin(easel->plan, mark));
        }
    }
    if (times.count > 0) {
        labels_add_legend(
            easel->labels, COLOR_MUTED,
            phrase("A dot every %g s%s", times.interval, compare ? "; bars are the ghost's" : ""));
    }
}

void draw_even_steps(const struct easel *easel) {
    const struct plan *plan = &easel->world->chart->ship;
    if (plan->length == 0) {
        return;
    }
    const keel_pose ghost = even_parameter_twin(plan, easel->moment->ship);

    model_draw_ghost(easel, ghost, COLOR_FAULT);
    label_traveller(easel, ghost.position,
                    0.4f * easel->hull * lens_zoom_at(easel->lens, ghost.position), RANK_MAIN,
                    COLOR_FAULT, phrase("even steps of t"));
}
