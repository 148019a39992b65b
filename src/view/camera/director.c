#include "director.h"

#include "framing.h"

static const double GLIDE_SECONDS = 0.55;
/* Tilting brings the near corners closer; this keeps them in view. */
static const float TILTED_MARGIN = 1.12f;
/* A view narrower than this draws back, to keep the same width of water. */
static const float USUAL_ASPECT = 1.45f;

const char *const VIEW_NAMES[VIEW_COUNT] = {"top", "tilted", "chase"};

struct director director_default(void) {
    return (struct director){.span = EMPTY_SPAN,
                             .tilted_orbit = xy(-0.3f, 0.66f),
                             .chase = chase_default(USUAL_ASPECT),
                             .glide = 1};
}

static struct camera map_camera(const struct director *d) {
    /* A hull is a share of the view's height, which would be most of an upright phone's width. */
    const float slimness = fminf(1.25f * d->chase.aspect, 1);
    return d->view == VIEW_TOP
               ? (struct camera){d->focus, d->span, 0, GLM_PI_2f, 0, 0.135f * slimness}
               : (struct camera){
                     d->focus, d->span * TILTED_MARGIN, d->tilted_orbit.x, d->tilted_orbit.y,
                     1,        0.17f * slimness};
}

static struct camera goal_camera(const struct director *d) {
    return d->view == VIEW_CHASE ? chase_camera(&d->chase) : map_camera(d);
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
    return director->glide < 1 || (director->view == VIEW_CHASE && director->chase.moving);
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

void director_frame(struct director *director, SDL_FRect viewport, const struct chart *chart) {
    const struct camera leaving = director_camera(director);
    framing_start(chart, viewport, &director->focus, &director->span);
    for (int tries = 0; tries < 100; tries++) {
        const struct lens lens = lens_make(map_camera(director), viewport);
        if (framing_holds(chart, &lens)) {
            break;
        }
        director->span = usable_span(director->span * (tries < 30 ? 1.03f : 1.5f), director->focus);
    }
    const struct chase fresh = chase_default(viewport.w / viewport.h);
    director->chase.zoom = fresh.zoom;
    director->chase.orbit = fresh.orbit;
    director->chase.aspect = fresh.aspect;
    glide_from(director, leaving);
}

static float narrowness(SDL_FRect viewport) {
    return fmaxf(USUAL_ASPECT * viewport.h / viewport.w, 1);
}

void director_resize(struct director *director, SDL_FRect from, SDL_FRect to) {
    director->span =
        usable_span(director->span * (narrowness(to) / narrowness(from)), director->focus);
    director->chase.aspect = to.w / to.h;
}

void director_advance(struct director *director, const struct chart *chart,
                      const struct moment *moment, double seconds) {
    director->glide = fminf(director->glide + (float)(seconds / GLIDE_SECONDS), 1);
    /* Out of use, the chase camera waits in place, ready to be glided to. */
    chase_advance(&director->chase, chart, moment, director->view == VIEW_CHASE ? seconds : 100);
}

void director_arrive(struct director *director, const struct chart *chart,
                     const struct moment *moment) {
    director_advance(director, chart, moment, 100);
}

void director_orbit(struct director *director, vec2s movement) {
    vec2s *orbit = director->view == VIEW_CHASE ? &director->chase.orbit : &director->tilted_orbit;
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
        director->chase.zoom = glm_clamp(director->chase.zoom * factor, 0.1f, 10);
        director->chase.moving = true;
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
