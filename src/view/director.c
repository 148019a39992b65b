#include "director.h"

enum { CHASE_YAW = 3, CHASE_SPAN = 4, FRAMING_SAMPLES = 64 };

static const double GLIDE_SECONDS = 0.55;
static const float EMPTY_SPAN = 120;
/* Tilting brings the near corners closer; this keeps them in view. */
static const float TILTED_MARGIN = 1.12f;
/* A view narrower than this draws back, to keep the same width of water. */
static const float USUAL_ASPECT = 1.45f;
static const float FOCUS_LIMIT = 4 * (float)WORLD_LIMIT;

const char *const VIEW_NAMES[VIEW_COUNT] = {"top", "tilted", "chase"};

struct director director_default(void) {
    return (struct director){.span = EMPTY_SPAN,
                             .tilted_orbit = xy(-0.3f, 0.66f),
                             .chase_orbit = xy(0, 0.33f),
                             .chase_zoom = 1,
                             .glide = 1};
}

static vec3s within_world(vec3s point) {
    return glms_vec3_clamp(point, -FOCUS_LIMIT, FOCUS_LIMIT);
}

/* No closer than floats can tell neighbouring pixels apart. */
static float usable_span(float span, vec3s focus) {
    const float least = fmaxf(1e-4f, 2e-4f * glms_vec3_norm(focus));
    return SDL_clamp(span, least, 4 * FOCUS_LIMIT);
}

static struct camera map_camera(const struct director *d) {
    return d->view == VIEW_TOP
               ? (struct camera){d->focus, d->span, 0, GLM_PI_2f, 0, 0.135f}
               : (struct camera){
                     d->focus, d->span * TILTED_MARGIN, d->tilted_orbit.x, d->tilted_orbit.y, 1,
                     0.17f};
}

static struct camera goal_camera(const struct director *d) {
    if (d->view != VIEW_CHASE) {
        return map_camera(d);
    }
    vec3s focus = {{(float)d->chase[0].value, (float)d->chase[1].value, (float)d->chase[2].value}};
    const float span = usable_span(expf((float)d->chase[CHASE_SPAN].value), focus);
    /* Aimed above the deck, to leave more of the screen for what lies ahead. */
    focus.y += span * 0.16f;
    return (struct camera){focus,
                           span,
                           (float)d->chase[CHASE_YAW].value + d->chase_orbit.x,
                           d->chase_orbit.y,
                           1,
                           0.33f / sqrtf(d->chase_zoom)};
}

struct camera director_camera(const struct director *director) {
    const struct camera to = goal_camera(director);
    if (director->glide >= 1) {
        return to;
    }
    const struct camera *from = &director->leaving;
    const float t = glm_smooth(director->glide);
    return (struct camera){glms_vec3_lerp(from->focus, to.focus, t),
                           from->span * powf(to.span / from->span, t),
                           glm_lerp(from->yaw, to.yaw, t),
                           glm_lerp(from->pitch, to.pitch, t),
                           glm_lerp(from->perspective, to.perspective, t),
                           glm_lerp(from->hull_share, to.hull_share, t)};
}

bool director_is_moving(const struct director *director) {
    return director->glide < 1 || (director->view == VIEW_CHASE && director->chase_moving);
}

static void glide_from(struct director *director, struct camera leaving) {
    /* The short way round, settled once: chosen anew each frame, it could flip in mid-glide. */
    const float yaw = goal_camera(director).yaw;
    leaving.yaw = yaw + remainderf(leaving.yaw - yaw, 2 * GLM_PIf);
    director->leaving = leaving;
    director->glide = 0;
}

void director_set_view(struct director *director, enum view view) {
    const struct camera leaving = director_camera(director);
    director->view = view;
    glide_from(director, leaving);
}

static void include(vec3s box[2], const vec3s *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        box[0] = glms_vec3_minv(box[0], within_world(points[i]));
        box[1] = glms_vec3_maxv(box[1], within_world(points[i]));
    }
}

static bool shows(const struct lens *lens, const vec3s *points, size_t count) {
    const SDL_FRect view = lens->viewport;
    const SDL_FRect safe = rect_inset(view, view.w * 0.075f, view.h * 0.135f);
    vec2s at;
    for (size_t i = 0; i < count; i++) {
        if (!lens_project(lens, within_world(points[i]), &at) || !rect_holds(safe, at)) {
            return false;
        }
    }
    return true;
}

void director_frame(struct director *director, SDL_FRect viewport, const struct scene *scene,
                    const struct plan *plan) {
    const struct camera leaving = director_camera(director);
    vec3s route[FRAMING_SAMPLES + 1];
    for (int i = 0; i <= FRAMING_SAMPLES; i++) {
        route[i] = plan_pose(plan, plan->length * i / FRAMING_SAMPLES).position;
    }
    vec3s box[2] = {within_world(route[0]), within_world(route[0])};
    include(box, route, COUNT_OF(route));
    include(box, scene->points, scene->point_count);
    include(box, scene->targets, scene->target_count);
    director->focus = keel_to_ground(glms_vec3_center(box[0], box[1]));
    const float size = fmaxf((box[1].x - box[0].x) * viewport.h / viewport.w, box[1].z - box[0].z);
    director->span = usable_span(size > 0 ? size : EMPTY_SPAN, director->focus);
    for (int tries = 0; tries < 100; tries++) {
        const struct lens lens = lens_make(map_camera(director), viewport);
        if (shows(&lens, route, COUNT_OF(route)) &&
            shows(&lens, scene->points, scene->point_count) &&
            shows(&lens, scene->targets, scene->target_count)) {
            break;
        }
        director->span = usable_span(director->span * (tries < 30 ? 1.03f : 1.5f), director->focus);
    }
    director->chase_zoom = 1;
    director->chase_orbit = director_default().chase_orbit;
    glide_from(director, leaving);
}

static float narrowness(SDL_FRect viewport) {
    return fmaxf(USUAL_ASPECT * viewport.h / viewport.w, 1);
}

void director_resize(struct director *director, SDL_FRect from, SDL_FRect to) {
    director->span =
        usable_span(director->span * (narrowness(to) / narrowness(from)), director->focus);
}

/* The exact solution, so that a long frame cannot make it overshoot. Returns whether it moves. */
static bool follow(struct spring *spring, double goal, double rate, double seconds, double unit) {
    const double offset = spring->value - goal;
    const double push = spring->speed + rate * offset;
    const double decay = exp(-rate * seconds);
    spring->value = goal + (offset + push * seconds) * decay;
    spring->speed = (spring->speed - rate * push * seconds) * decay;
    return fabs(spring->value - goal) + fabs(spring->speed) / rate > 3e-4 * unit;
}

static void follow_ship(struct director *d, const struct scene *scene, const struct plan *plan,
                        const struct voyage *voyage, double seconds) {
    const double span = (plan->size > 0 ? plan->size * 0.32 : 3 * HULL_LENGTH) * d->chase_zoom;
    const vec3s ship = within_world(voyage->ship.position);
    /* It looks along the route from a point astern. At a cusp that line flips, and the spring turns
     * the flip into a swing. */
    const double astern = (voyage->returning ? 0.4 : -0.4) * span;
    const vec3s behind = plan_pose(plan, voyage->distance + astern).position;
    const double east = ship.x - behind.x + voyage->ship.heading.x * span * 0.2;
    const double north = ship.z - behind.z + voyage->ship.heading.z * span * 0.2;
    const double yaw = d->chase[CHASE_YAW].value;
    const double turn = remainder(atan2(east, north) - yaw, 2 * GLM_PI);

    /* Stiffer for a fast ship, which must not outrun the view. */
    const double rate = SDL_clamp(8 * scene->speed / span, 7, 1e4);
    d->chase_moving = follow(&d->chase[CHASE_YAW], yaw + turn, 3.5, seconds, 1);
    d->chase_moving |= follow(&d->chase[CHASE_SPAN], log(span), 14, seconds, 1);
    for (int axis = 0; axis < 3; axis++) {
        d->chase_moving |= follow(&d->chase[axis], ship.raw[axis], rate, seconds, span);
    }
}

void director_advance(struct director *director, const struct scene *scene, const struct plan *plan,
                      const struct voyage *voyage, double seconds) {
    director->glide = fminf(director->glide + (float)(seconds / GLIDE_SECONDS), 1);
    /* Out of use, the chase camera waits in place, ready to be glided to. */
    const bool in_use = director->view == VIEW_CHASE;
    follow_ship(director, scene, plan, voyage, in_use ? seconds : 100);
}

void director_arrive(struct director *director, const struct scene *scene, const struct plan *plan,
                     const struct voyage *voyage) {
    director_advance(director, scene, plan, voyage, 100);
}

void director_orbit(struct director *director, vec2s movement) {
    vec2s *orbit = director->view == VIEW_CHASE ? &director->chase_orbit : &director->tilted_orbit;
    if (director->view != VIEW_TOP) {
        orbit->x += movement.x * 0.006f;
        orbit->y = glm_clamp(orbit->y + movement.y * 0.005f, 0.12f, 1.5f);
    }
}

void director_pan(struct director *director, const struct lens *lens, vec2s from, vec2s to) {
    vec3s held;
    vec3s under;
    if (director->view == VIEW_CHASE) {
        director_orbit(director, glms_vec2_sub(to, from));
    } else if (lens_pick(lens, from, 0, &held) && lens_pick(lens, to, 0, &under)) {
        director->focus = within_world(glms_vec3_add(director->focus, glms_vec3_sub(held, under)));
    }
}

void director_zoom(struct director *director, const struct lens *lens, vec2s about, float factor) {
    if (director->view == VIEW_CHASE) {
        director->chase_zoom = glm_clamp(director->chase_zoom * factor, 0.1f, 10);
        director->chase_moving = true;
        return;
    }
    const float span = usable_span(director->span * factor, director->focus);
    vec3s anchor;
    if (lens_pick(lens, about, 0, &anchor)) {
        director->focus =
            within_world(glms_vec3_lerp(anchor, director->focus, span / director->span));
    }
    director->span = span;
}
