/* What shapes the curves of the unit being tuned: its handles, or its control polygon. */
#include "layers.h"

/* Where there are too many to show, only the handles this near to what is selected are. */
enum { NEARBY_HANDLES = 4, MAX_HANDLES_DRAWN = 2048 };

/* In points. A shorter handle would lie under its waypoint. */
static const float SHORTEST_HANDLE = 5;

static vec3s root_of(const struct plan *plan, size_t index) {
    return plan->keel->joins[index / 2].control[index % 2 ? 3 : 0];
}

static bool is_near_selection(struct thing selected, size_t index) {
    const size_t middle = selected.kind == THING_WAYPOINT ? 2 * selected.index : selected.index;
    return (selected.kind == THING_WAYPOINT || selected.kind == THING_HANDLE) &&
           index + NEARBY_HANDLES > middle && index < middle + NEARBY_HANDLES - 1;
}

static bool is_crowded(const struct plan *plan, const struct lens *lens) {
    return waypoints_in_view(plan, lens) > MAX_WAYPOINTS;
}

bool handle_is_drawn(const struct world *world, const struct lens *lens, size_t index) {
    const struct plan *plan = world_route(world)->plan;
    if (index >= 2 * plan->keel->join_count) {
        return false;
    }
    const vec3s tip = plan_handle(plan, index);
    return same_thing(world->selected, (struct thing){THING_HANDLE, index}) ||
           (glms_vec3_distance(tip, root_of(plan, index)) * lens_zoom_at(lens, tip) >=
                SHORTEST_HANDLE &&
            (is_near_selection(world->selected, index) || !is_crowded(plan, lens)));
}

/* A knob: hollow at rest like a waypoint, larger under the pointer, and solid when selected. */
static bool draw_handle(const struct draw_context *context, size_t index) {
    const struct thing thing = {THING_HANDLE, index};
    const bool hovered = same_thing(thing, context->world->hovered);
    const bool selected = same_thing(thing, context->world->selected);
    const bool small = context->plan->keel->waypoint_count > MAX_NUMBERED;
    const float radius = (small ? 3.5f : 6) + (hovered ? 1.5f : 0);
    const vec3s tip = plan_handle(context->plan, index);

    vec2s at;
    const bool root_is_seen = marker_place(context->lens, root_of(context->plan, index), &at);
    const bool tip_is_seen = marker_place(context->lens, tip, &at);
    if (!tip_is_seen && !root_is_seen && small) {
        return false;
    }
    draw_rule(context, root_of(context->plan, index), tip, hovered || selected ? 1.8f : 1.2f,
              faded(COLOR_HANDLE, hovered || selected ? 1 : 0.6f));
    if (tip_is_seen) {
        draw_halo(context, thing, at, radius);
        canvas_disc(context->canvas, at, radius, selected ? COLOR_TEXT : COLOR_HANDLE);
        canvas_disc(context->canvas, at, radius - 2.3f,
                    hovered || selected ? COLOR_HANDLE
                                        : color_mix(COLOR_WATER, COLOR_HANDLE, 0.3f));
    }
    return true;
}

void draw_handles(const struct draw_context *context) {
    const keel_plan *keel = context->plan->keel;
    if (context->plan->mode == KEEL_MODE_BEZIER) {
        for (size_t i = 1; i < keel->waypoint_count; i++) {
            keep_labels_off_line(context, keel->waypoints[i - 1], keel->waypoints[i]);
        }
        pen_polyline(context->pen, keel->waypoints, keel->waypoint_count, 1.2f,
                     faded(COLOR_HANDLE, 0.6f));
        return;
    }
    const bool crowded = is_crowded(context->plan, context->lens);
    size_t drawn = 0;
    for (size_t i = 0; i < 2 * keel->join_count && drawn < MAX_HANDLES_DRAWN; i++) {
        if ((!crowded || is_near_selection(context->world->selected, i)) &&
            handle_is_drawn(context->world, context->lens, i)) {
            drawn += draw_handle(context, i);
        }
    }
    if (crowded) {
        labels_add_legend(context->labels, COLOR_MUTED,
                          phrase("Select a waypoint, or zoom in, to see handles"));
    }
}
