#include "camera_control.h"

static const double GLIDE_SECONDS = 0.55;
/* Tilting brings the near corners closer; this keeps them in view. */
static const float TILTED_MARGIN = 1.12f;
static const float USUAL_ASPECT = 1.45f;

const char *const VIEW_NAMES[VIEW_COUNT] = {"top", "tilted", "chase"};

struct camera_control camera_control_default(void) {
    return (struct camera_control){.span = EMPTY_SPAN,
                                   .tilted_orbit = xy(-0.3f, 0.66f),
                                   .chase = chase_default(USUAL_ASPECT),
                                   .glide = 1};
}

static struct camera map_camera(const struct camera_control *d) {
    /* A hull is a share of the view's height, which would be most of an upright phone's width. */
    const float slimness = fminf(1.25f * d->chase.aspect, 1);
    return d->view == VIEW_TOP
               ? (struct camera){d->focus, d->span, 0, GLM_PI_2f, 0, 0.135f * slimness}
               : (struct camera){
                     d->focus, d->span * TILTED_MARGIN, d->tilted_orbit.x, d->tilted_orbit.y,
                     1,        0.17f * slimness};
}

static struct camera goal_camera(const struct camera_control *d) {
    return d->view == VIEW_CHASE ? chase_camera(&d->chase) : map_camera(d);
}

struct camera camera_control_camera(const struct camera_control *camera_control) {
    const struct camera to = goal_camera(camera_control);
    if (camera_control->glide >= 1) {
        return to;
    }
    const struct camera *from = &camera_control->leaving;
    const float t = glm_smooth(camera_control->glide);
    return (struct camera){glms_vec3_lerp(from->focus, to.focus, t),
                           from->span * powf(to.span / from->span, t),
                           glm_lerp(from->yaw, to.yaw, t),
                           glm_lerp(from->pitch, to.pitch, t),
                           glm_lerp(from->perspective, to.perspective, t),
                           glm_lerp(from->hull_share, to.hull_share, t)};
}

bool camera_control_is_moving(const struct camera_control *camera_control) {
    return camera_control->glide < 1 ||
           (camera_control->view == VIEW_CHASE && camera_control->chase.moving);
}

static void glide_from(struct camera_control *camera_control, struct camera leaving) {
    /* The short way round, settled once: chosen anew each frame, it could flip in mid-glide. */
    const float yaw = goal_camera(camera_control).yaw;
    leaving.yaw = yaw + remainderf(leaving.yaw - yaw, 2 * GLM_PIf);
    camera_control->leaving = leaving;
    camera_control->glide = 0;
}

void camera_control_set_view(struct camera_control *camera_control, enum view view) {
    const struct camera leaving = camera_control_camera(camera_control);
    camera_control->view = view;
    glide_from(camera_control, leaving);
}

void camera_control_fit(struct camera_control *camera_control, SDL_FRect viewport,
                        struct cover cover, const struct planned_scene *planned) {
    const SDL_FRect room = framing_room(viewport, cover);
    const bool is_off_center = fabsf(rect_center(room).y - rect_center(viewport).y) > 1;
    vec3s middle;
    const struct framed subject = {planned, camera_control->has_box ? camera_control->box : NULL};
    framing_start(subject, viewport, &middle, &camera_control->span);
    for (int tries = 0; tries < 100; tries++) {
        camera_control->focus = middle;
        struct lens lens = lens_make(map_camera(camera_control), viewport);
        vec3s under;
        if (is_off_center && lens_pick(&lens, rect_center(room), 0, &under)) {
            camera_control->focus =
                within_world(glms_vec3_add(middle, glms_vec3_sub(middle, under)));
            lens = lens_make(map_camera(camera_control), viewport);
        }
        if (framing_holds(subject, &lens, room)) {
            break;
        }
        camera_control->span =
            usable_span(camera_control->span * (tries < 50 ? 1.03f : 1.5f), middle);
    }
    camera_control->is_framed = true;
    camera_control->kept_aspect = 0;
}

void camera_control_show_box(struct camera_control *camera_control, const vec3s *box) {
    camera_control->has_box = camera_control->chase.by_heading = box;
    for (int i = 0; box && i < 2; i++) {
        camera_control->box[i] = box[i];
    }
}

void camera_control_keep(struct camera_control *camera_control) {
    camera_control->is_framed = false;
    camera_control->kept_aspect = 0;
}

void camera_control_frame(struct camera_control *camera_control, SDL_FRect viewport,
                          const struct planned_scene *planned) {
    const struct camera leaving = camera_control_camera(camera_control);
    camera_control_fit(camera_control, viewport, (struct cover){0}, planned);
    const struct chase fresh = chase_default(viewport.w / viewport.h);
    camera_control->chase.zoom = fresh.zoom;
    camera_control->chase.orbit = fresh.orbit;
    camera_control->chase.aspect = fresh.aspect;
    glide_from(camera_control, leaving);
}

/* The span is a height, so a viewport narrower than the kept one must draw back to hold its width.
 */
static float narrowness(const struct camera_control *camera_control, SDL_FRect viewport) {
    return fmaxf(camera_control->kept_aspect * viewport.h / viewport.w, 1);
}

void camera_control_resize(struct camera_control *camera_control, SDL_FRect from, SDL_FRect to) {
    if (camera_control->kept_aspect == 0) {
        camera_control->kept_aspect = from.w / from.h;
    }
    camera_control->span = usable_span(
        camera_control->span * (narrowness(camera_control, to) / narrowness(camera_control, from)),
        camera_control->focus);
    camera_control->chase.aspect = to.w / to.h;
}

void camera_control_advance(struct camera_control *camera_control,
                            const struct planned_scene *planned, const struct moment *moment,
                            double seconds) {
    camera_control->glide = fminf(camera_control->glide + (float)(seconds / GLIDE_SECONDS), 1);
    /* Out of use, the chase camera waits in place, ready to be glided to. */
    chase_advance(&camera_control->chase, planned, moment,
                  camera_control->view == VIEW_CHASE ? seconds : 100);
}

void camera_control_arrive(struct camera_control *camera_control,
                           const struct planned_scene *planned, const struct moment *moment) {
    camera_control_advance(camera_control, planned, moment, 100);
}

void camera_control_orbit(struct camera_control *camera_control, vec2s movement) {
    vec2s *orbit = camera_control->view == VIEW_CHASE ? &camera_control->chase.orbit
                                                      : &camera_control->tilted_orbit;
    if (camera_control->view != VIEW_TOP) {
        orbit->x += movement.x * 0.006f;
        orbit->y = glm_clamp(orbit->y + movement.y * 0.005f, 0.12f, 1.5f);
    }
}

void camera_control_pan(struct camera_control *camera_control, const struct lens *lens, vec2s from,
                        vec2s to) {
    vec3s held;
    vec3s under;
    if (camera_control->view == VIEW_CHASE) {
        camera_control_orbit(camera_control, glms_vec2_sub(to, from));
    } else if (lens_pick(lens, from, 0, &held) && lens_pick(lens, to, 0, &under)) {
        camera_control_keep(camera_control);
        camera_control->focus =
            within_world(glms_vec3_add(camera_control->focus, glms_vec3_sub(held, under)));
    }
}

void camera_control_zoom(struct camera_control *camera_control, const struct lens *lens,
                         vec2s about, float factor) {
    if (camera_control->view == VIEW_CHASE) {
        camera_control->chase.zoom = glm_clamp(camera_control->chase.zoom * factor, 0.1f, 10);
        camera_control->chase.moving = true;
        return;
    }
    const float span = usable_span(camera_control->span * factor, camera_control->focus);
    vec3s anchor;
    camera_control_keep(camera_control);
    if (lens_pick(lens, about, 0, &anchor)) {
        camera_control->focus = within_world(
            glms_vec3_lerp(anchor, camera_control->focus, span / camera_control->span));
    }
    camera_control->span = span;
}
