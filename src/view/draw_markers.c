/* Waypoints, control points and targets, and the drop lines of those that are raised. */
#include "draw.h"

/* With more than this, waypoints are dots without numbers. */
enum { MOST_NUMBERED = 24 };
static const float DOT_RADIUS = 4.5f;

static void draw_drop_line(const struct frame *frame, vec3s point, SDL_Color color, bool labelled) {
    const struct pen *pen = frame->pen;
    const vec3s foot = keel_to_ground(point);
    vec2s at;
    if (point.y == 0) {
        return;
    }
    if (lens_project(&pen->lens, foot, &at)) {
        /* From straight above the shadow would be hidden, so there it falls a little aside. */
        const float aside = (1 - pen->lens.camera.perspective) *
                            glm_clamp(point.y * lens_zoom_at(&pen->lens, foot) / 3, -26, 26);
        const vec2s center = xy(at.x + aside, at.y + aside);
        vec2s rim[14];
        for (int i = 0; i < 14; i++) {
            rim[i] = xy_around(center, 10, (float)i * GLM_PIf / 7);
            rim[i].y = center.y + (rim[i].y - center.y) * -pen->lens.forward.y;
        }
        canvas_polygon(pen->canvas, rim, 14, faded(COLOR_SHADOW, 0.75f));
        canvas_line(pen->canvas, at, center, 1, faded(color, 0.6f));
        canvas_disc(pen->canvas, center, 2, color);
    }
    pen_line(pen, point, foot, 1, faded(color, 0.6f));
    if (labelled) {
        const struct phrase text = phrase("y %s m", figure(point.y).text);
        if (pen->lens.camera.perspective > 0.5f) {
            frame_line_label(frame, point, foot, RANK_MINOR, COLOR_MUTED, text);
        } else {
            frame_label(frame, point, TARGET_RADIUS + 10, RANK_MINOR, COLOR_MUTED, text);
        }
    }
}

static SDL_Color waypoint_color(const struct plan *plan) {
    return plan->mode == MODE_BEZIER ? COLOR_HANDLE : COLOR_WAYPOINT;
}

void draw_drop_lines(const struct frame *frame) {
    const struct world *world = &frame->world;
    for (size_t i = 0; i < world->plan->waypoint_count; i++) {
        draw_drop_line(frame, world->plan->waypoints[i], waypoint_color(world->plan), true);
    }
    for (size_t i = 0; i < world->scene->target_count; i++) {
        draw_drop_line(frame, world->scene->targets[i], COLOR_TEXT, true);
    }
    draw_drop_line(frame, world->voyage->ship.position, COLOR_FOAM, false);
}

static void draw_halo(const struct frame *frame, struct thing thing, vec2s at, float radius) {
    if (same_thing(thing, frame->world.hovered)) {
        canvas_disc(frame->pen->canvas, at, radius + 7, faded(COLOR_TEXT, 0.16f));
    }
    labels_avoid(frame->labels, rect_around(at, radius + 1));
}

static bool has_room_for_number(const vec2s *numbered, size_t count, vec2s at) {
    for (size_t i = 0; i < count; i++) {
        if (glms_vec2_distance(numbered[i], at) < 1.7f * WAYPOINT_RADIUS) {
            return false;
        }
    }
    return true;
}

static void draw_waypoint(const struct frame *frame, struct thing thing, vec2s at) {
    struct canvas *canvas = frame->pen->canvas;
    const SDL_Color color = waypoint_color(frame->world.plan);
    const bool selected = same_thing(thing, frame->world.selected);
    const bool numbered = frame->world.plan->waypoint_count <= MOST_NUMBERED;
    const float radius = numbered ? WAYPOINT_RADIUS : DOT_RADIUS;
    canvas_disc(canvas, at, radius, selected ? color : COLOR_WATER);
    canvas_ring(canvas, at, radius, 1.8f, color);
    if (numbered) {
        text_draw(canvas, rect_around(at, radius), ALIGN_CENTER, TEXT_SMALL,
                  selected ? COLOR_WATER : color, phrase("%zu", thing.index + 1).text);
    }
}

void draw_waypoints(const struct frame *frame) {
    const struct plan *plan = frame->world.plan;
    struct canvas *canvas = frame->pen->canvas;
    const SDL_Color color = waypoint_color(plan);
    vec2s numbered[MOST_NUMBERED];
    size_t numbered_count = 0;
    for (size_t i = 0; i < plan->waypoint_count; i++) {
        const struct thing thing = {THING_WAYPOINT, i};
        vec2s at;
        if (!lens_project(&frame->pen->lens, plan->waypoints[i], &at)) {
            continue;
        }
        const bool small = plan->waypoint_count > MOST_NUMBERED;
        const float radius = small ? DOT_RADIUS : WAYPOINT_RADIUS;
        draw_halo(frame, thing, at, radius);
        if (!small && !has_room_for_number(numbered, numbered_count, at)) {
            /* An outer ring alone, which leaves the earlier number readable. */
            canvas_ring(canvas, at, radius + 3.5f, 1.2f, faded(color, 0.7f));
            continue;
        }
        draw_waypoint(frame, thing, at);
        if (!small) {
            numbered[numbered_count++] = at;
        }
    }
}

/* Again, over the ship. */
void draw_waypoint_in_hand(const struct frame *frame) {
    const struct world *world = &frame->world;
    const struct thing thing =
        world->hovered.kind == THING_WAYPOINT ? world->hovered : world->selected;
    vec2s at;
    if (thing.kind == THING_WAYPOINT &&
        lens_project(&frame->pen->lens, world->plan->waypoints[thing.index], &at)) {
        draw_waypoint(frame, thing, at);
    }
}

/* Shape tells the side too: a diamond on the left, a circle on the right, a square on the line. */
static void draw_target_shape(struct canvas *canvas, vec2s at, keel_side side, float radius,
                              SDL_Color color) {
    if (side == KEEL_LEFT) {
        const float reach = radius * 1.18f;
        canvas_polygon(canvas,
                       (vec2s[]){xy(at.x, at.y - reach), xy(at.x + reach, at.y),
                                 xy(at.x, at.y + reach), xy(at.x - reach, at.y)},
                       4, color);
    } else if (side == KEEL_RIGHT) {
        canvas_disc(canvas, at, radius, color);
    } else {
        canvas_square(canvas, at, radius * 0.9f, color);
    }
}

static struct phrase engagement_text(const struct world *world) {
    const keel_side side = world->voyage->aim.side;
    return phrase("%s · %s", side_word(side),
                  battery_state_text(voyage_battery(world->voyage, world->scene, side)));
}

/* The reticle fills as the battery reloads. */
static void draw_engagement(const struct frame *frame, vec3s target, vec2s at) {
    const struct world *world = &frame->world;
    const keel_side side = world->voyage->aim.side;
    const float loaded = (float)voyage_loaded_share(world->voyage, world->scene, side);
    const float radius = TARGET_RADIUS + 8;
    for (int quarter = 0; quarter < 4; quarter++) {
        const float from = GLM_PI_2f * ((float)quarter - 0.85f);
        const float filled = glm_clamp(loaded * 4 - (float)quarter, 0, 1);
        canvas_arc(frame->pen->canvas, at, radius, from, GLM_PI_2f * 0.7f, 1.6f,
                   faded(COLOR_TEXT, 0.35f));
        if (world->voyage->aim.bears) {
            canvas_arc(frame->pen->canvas, at, radius, from, GLM_PI_2f * 0.7f * filled, 1.8f,
                       COLOR_TEXT);
        }
    }
    labels_avoid(frame->labels, rect_around(at, radius + 1));
    frame_label(frame, target, radius + 2, RANK_URGENT, side_text_color(side),
                engagement_text(world));
}

/* An arrow at the edge of the view, towards an engaged target that is outside it. */
static void draw_way_to_target(const struct frame *frame, vec3s target) {
    const struct world *world = &frame->world;
    const struct lens *lens = &frame->pen->lens;
    const struct clip_point clip = lens_clip(lens, target);
    const double beyond = fmax(fabs(clip.x), fabs(clip.y));
    if (beyond <= clip.w || beyond == 0) {
        return;
    }
    const SDL_FRect edge = rect_inset(lens->viewport, 8, 8);
    const vec2s center = rect_center(edge);
    const vec2s tip = xy(center.x + (float)(clip.x / beyond) * edge.w / 2,
                         center.y - (float)(clip.y / beyond) * edge.h / 2);
    const keel_side side = world->voyage->aim.side;
    canvas_arrowhead(frame->pen->canvas, tip, center, 15, side_color(side));
    labels_add(frame->labels,
               (struct label){engagement_text(world), tip, 18, side_text_color(side), RANK_URGENT});
}

void draw_targets(const struct frame *frame) {
    const struct scene *scene = frame->world.scene;
    struct canvas *canvas = frame->pen->canvas;
    if (scene_engaged_target(scene)) {
        draw_way_to_target(frame, *scene_engaged_target(scene));
    }
    keel_side sides[MOST_TARGETS];
    keel_sides_of_targets(frame->world.voyage->ship, scene->targets, scene->target_count, sides);
    for (size_t i = 0; i < scene->target_count; i++) {
        const struct thing thing = {THING_TARGET, i};
        const SDL_Color color = side_color(sides[i]);
        vec2s at;
        if (!lens_project(&frame->pen->lens, scene->targets[i], &at)) {
            continue;
        }
        draw_halo(frame, thing, at, TARGET_RADIUS + 1);
        draw_target_shape(canvas, at, sides[i], TARGET_RADIUS, color);
        draw_target_shape(canvas, at, sides[i], TARGET_RADIUS - 2.6f, COLOR_WATER);
        draw_target_shape(canvas, at, sides[i], 4.2f, color);
        if ((int)i == scene->engaged) {
            draw_engagement(frame, scene->targets[i], at);
        } else {
            frame_label(frame, scene->targets[i], TARGET_RADIUS + 3, RANK_MINOR,
                        side_text_color(sides[i]), phrase("%s", side_word(sides[i])));
        }
    }
}
