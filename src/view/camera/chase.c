#include "chase.h"

#include "framing.h"

enum { HALVINGS = 10 };

static const float PITCH = 0.33f;

/* The share of the view, from its middle, that the target is kept within. The rest is room for its
 * label, and for the springs to lag. */
static const double SAFE_WIDTH = 0.66;
static const double SAFE_DEPTH = 0.7;

/* In radians, each side of dead astern. */
static const double STERN_SECTOR = 0.9;

struct chase chase_default(float aspect) {
    return (struct chase){.orbit = xy(0, PITCH), .zoom = 1, .aspect = aspect};
}

/* Aimed above the deck, to leave more of the screen for what lies ahead. */
static struct camera camera_over(vec3s focus, float span, float yaw, float pitch, float zoom) {
    span = usable_span(span, focus);
    focus.y += span * 0.16f;
    return (struct camera){focus, span, yaw, pitch, 1, 0.3f / sqrtf(zoom)};
}

struct camera chase_camera(const struct chase *chase) {
    const struct spring *focus = chase->focus;
    return camera_over(
        (vec3s){{(float)focus[0].value, (float)focus[1].value, (float)focus[2].value}},
        expf((float)chase->log_span.value), (float)chase->yaw.value + chase->orbit.x,
        chase->orbit.y, chase->zoom);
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

/* Along the route from a point astern. At a cusp that line flips, and the spring turns the flip
 * into a swing. */
static double yaw_from_astern(const struct plan *plan, keel_motion ship, double span) {
    const vec3s heading = ship.pose.heading;
    const vec3s at = within_world(ship.pose.position);
    const double astern = (ship.returning ? 0.4 : -0.4) * span;
    const vec3s behind = ship.coming_about || plan->length == 0
                             ? at
                             : plan_pose(plan, ship.distance + astern).position;
    return atan2(at.x - behind.x + heading.x * span * 0.2,
                 at.z - behind.z + heading.z * span * 0.2);
}

struct shot {
    vec3s focus;
    double yaw, span;
};

static bool shot_holds(const struct chase *chase, struct shot shot, vec3s target) {
    const struct lens lens =
        lens_make(camera_over(shot.focus, (float)shot.span, (float)shot.yaw, PITCH, 1),
                  (SDL_FRect){0, 0, chase->aspect, 1});
    const struct clip_point seen = lens_clip(&lens, target);
    return fabs(seen.x) <= SAFE_WIDTH * seen.w && -seen.y <= SAFE_DEPTH * seen.w;
}

/* Shares the view between the two, and swings round the ship no farther than it must. */
static struct shot take_in_target(const struct chase *chase, struct shot shot, vec3s target) {
    const vec3s way = glms_vec3_sub(target, shot.focus);
    const float distance = hypotf(way.x, way.z);
    shot.span = fmax(shot.span, fmin(3 * fabsf(way.y), 20 * shot.span));
    const double shift = fmin(0.4 * distance, 0.2 * shot.span * fmin(chase->aspect, 1.5));
    shot.focus = glms_vec3_add(
        shot.focus, glms_vec3_scale(keel_to_ground(way), (float)shift / fmaxf(distance, 1e-20f)));

    const double astern = shot.yaw;
    const double turn = remainder(atan2f(way.x, way.z) - astern, 2 * GLM_PI);
    double too_little = 0;
    double enough = shot_holds(chase, shot, target) ? 0 : turn;
    for (int i = 0; i < HALVINGS && enough != 0; i++) {
        const double middle = (too_little + enough) / 2;
        shot.yaw = astern + middle;
        *(shot_holds(chase, shot, target) ? &enough : &too_little) = middle;
    }
    /* Dead astern it looks straight at the target, so that the two ways round meet there. */
    const double nearness =
        fmax(1 - (GLM_PI - fabs(turn)) / STERN_SECTOR, 0) * fmin(fabs(enough), 1);
    shot.yaw = astern + enough + nearness * (turn - enough);
    return shot;
}

void chase_advance(struct chase *chase, const struct planned_scene *planned,
                   const struct moment *moment, double seconds) {
    const int id =
        scene_has(&planned->scene, chase->ship) ? chase->ship : scene_ship(&planned->scene, 0);
    const struct unit_moment *unit = &moment->units[id];
    /* By the first route, so that no order changes the zoom. */
    const double size = planned_first_plan(planned)->size;
    const double span = (size > 0 ? size * 0.36 : 3 * HULL_LENGTH) * chase->zoom;
    const keel_pose ship = unit->motion.pose;
    struct shot shot = {
        within_world(ship.position),
        chase->by_heading
            ? atan2f(ship.heading.x, ship.heading.z)
            : yaw_from_astern(planned_route(planned, id, moment->tick)->plan, unit->motion, span),
        span};
    if (unit->engaged != NO_UNIT) {
        shot = take_in_target(chase, shot, moment_pose(moment, unit->engaged).position);
    }
    const double yaw = chase->yaw.value + remainder(shot.yaw - chase->yaw.value, 2 * GLM_PI);

    /* Stiffer for a fast ship, which must not outrun the view. */
    const double fastest = fmax(unit->motion.speed, planned->scene.units[id].course.speed);
    const double rate = SDL_clamp(8 * fastest / span, 7, 1e4);
    chase->moving = follow(&chase->yaw, yaw, 3.5, seconds, 1);
    chase->moving |= follow(&chase->log_span, log(shot.span), 14, seconds, 1);
    for (int axis = 0; axis < 3; axis++) {
        chase->moving |= follow(&chase->focus[axis], shot.focus.raw[axis], rate, seconds, span);
    }
}
