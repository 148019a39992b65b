#include "camera_control.h"

#include "evidence.h"

/* ---- Where a camera may go, and what it must hold to show a whole scene ---- */

enum { ROUTE_SAMPLES = 64 };

/* In points, for what is drawn round a point that is framed. */
static const float MARKER_ROOM = 22;
static const float FOCUS_LIMIT = 4 * (float)WORLD_LIMIT;

static const float EMPTY_SPAN = 120;

static vec3s within_world(vec3s point) {
    return glms_vec3_clamp(point, -FOCUS_LIMIT, FOCUS_LIMIT);
}

/* No closer than floats can tell neighbouring pixels apart. */
static float usable_span(float span, vec3s focus) {
    const float least = fmaxf(1e-4f, 2e-4f * glms_vec3_norm(focus));
    return SDL_clamp(span, least, 4 * FOCUS_LIMIT);
}

/* Of the points that are to be framed: their box, and whether a lens has them all in its room. */
struct extent {
    vec3s box[2];
    const struct lens *lens; /* may be NULL */
    SDL_FRect room;
    bool overflows;
};

static void take_in_points(struct extent *extent, const vec3s *points, size_t count) {
    for (size_t i = 0; i < count && !extent->overflows; i++) {
        const vec3s point = within_world(points[i]);
        vec2s at;
        extent->box[0] = glms_vec3_minv(extent->box[0], point);
        extent->box[1] = glms_vec3_maxv(extent->box[1], point);
        extent->overflows = extent->lens && !(lens_project(extent->lens, point, &at) &&
                                              rect_holds(extent->room, at));
    }
}

static void take_in_route(struct extent *extent, const keel_route *route) {
    const double length = keel_route_length(route);
    for (int i = 0; i <= ROUTE_SAMPLES && length > 0 && !extent->overflows; i++) {
        keel_pose pose;
        keel_route_at(route, length * i / ROUTE_SAMPLES, &pose);
        take_in_points(extent, &pose.position, 1);
    }
}

static void take_in_scene(struct extent *extent, const struct planned_scene *planned) {
    const struct scene *scene = &planned->scene;
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        const struct planned_unit *unit = planned->units[scene->ids[i]];
        const vec3s start = planned_motion(planned, scene->ids[i], 0).pose.position;
        take_in_points(extent, &start, 1);
        for (size_t k = 0; unit && k < unit->route_count; k++) {
            const struct route *route = &unit->routes[k];
            take_in_route(extent, route->plan->keel->route);
            take_in_route(extent, keel_passage_turn(route->passage, false));
            take_in_route(extent, keel_passage_turn(route->passage, true));
            take_in_points(extent, route->plan->course.points, route->plan->course.point_count);
        }
    }
    for (size_t i = 0; i < scene->island_count; i++) {
        take_in_points(extent, scene->islands[i].points, scene->islands[i].count);
    }
}

/* With room round it for arrows and labels. */
static void take_in_box(struct extent *extent, const vec3s corners[2]) {
    const vec3s size = glms_vec3_sub(corners[1], corners[0]);
    const vec3s room = keel_to_ground(glms_vec3_fill(0.1f * fmaxf(size.x, size.z)));
    const vec3s box[2] = {glms_vec3_sub(corners[0], room), glms_vec3_add(corners[1], room)};
    for (int i = 0; i < 8; i++) {
        take_in_points(extent, &(vec3s){{box[i & 1].x, box[i >> 1 & 1].y, box[i >> 2].z}}, 1);
    }
}

static struct extent extent_of(const struct camera_control *camera_control,
                               const struct planned_scene *planned, const struct lens *lens,
                               SDL_FRect room) {
    struct extent extent = {
        {glms_vec3_fill(FOCUS_LIMIT), glms_vec3_fill(-FOCUS_LIMIT)}, lens, room};
    if (camera_control->has_box) {
        take_in_box(&extent, camera_control->box);
    } else {
        take_in_scene(&extent, planned);
    }
    return extent;
}

/* The part of the viewport that a framed scene may fill. */
static SDL_FRect framing_room(SDL_FRect viewport, struct cover cover) {
    const SDL_FRect usual = rect_inset(viewport, viewport.w * 0.075f, viewport.h * 0.135f);
    const float margin = usual.y - viewport.y;
    /* However many words there are, the scene keeps a quarter of the height. */
    const float top = glm_clamp(cover.top + MARKER_ROOM, margin, viewport.h * 0.4f);
    const float bottom = glm_clamp(cover.bottom + MARKER_ROOM, margin, viewport.h * 0.35f);
    return (SDL_FRect){usual.x, viewport.y + top, usual.w, viewport.h - top - bottom};
}

/* ---- The chase ---- */

enum { HALVINGS = 10 };

static const float PITCH = 0.33f;

/* The share of the view, from its middle, that the target is kept within. The rest is room for its
 * label, and for the springs to lag. */
static const double SAFE_WIDTH = 0.66;
static const double SAFE_DEPTH = 0.7;

/* In radians, each side of dead astern. */
static const double STERN_SECTOR = 0.9;

static struct chase chase_default(float aspect) {
    return (struct chase){.orbit = xy(0, PITCH), .zoom = 1, .aspect = aspect};
}

/* Aimed above the deck, to leave more of the screen for what lies ahead. */
static struct camera camera_over(vec3s focus, float span, float yaw, float pitch, float zoom) {
    span = usable_span(span, focus);
    focus.y += span * 0.16f;
    return (struct camera){focus, span, yaw, pitch, 1, 0.3f / sqrtf(zoom)};
}

static struct camera chase_camera(const struct chase *chase) {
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

/* The mean of its latest headings, over `reach` metres at most, which no order can make jump. At a
 * cusp it flips, and the spring turns the flip into a swing. */
static double yaw_from_astern(const struct moment *moment, int unit, double reach) {
    const struct wake *wake = wake_of(moment, unit);
    vec3s way = moment_pose(moment, unit).heading;
    double left = 1;
    for (int i = 1; wake && i < WAKE_POSES && left > 0 && wake_goes_on(wake, i); i++) {
        left -= fmax(wake->at[i].speed * WAKE_STEP / reach, 1.0 / (WAKE_POSES - 1));
        way = glms_vec3_add(way, glms_vec3_scale(wake->at[i].pose.heading, (float)fmax(left, 0)));
    }
    return atan2f(way.x, way.z);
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

/* Once its own has gone under, the next that has not. */
static int chased_ship(const struct chase *chase, const struct planned_scene *planned,
                       const struct moment *moment) {
    const struct scene *scene = &planned->scene;
    const size_t own = scene_has(scene, chase->ship) ? (size_t)scene_number(scene, chase->ship) : 0;
    for (size_t past = 0; past < scene->ship_count; past++) {
        const int ship = scene_ship(scene, (own + past) % scene->ship_count);
        if (sinking_share(planned, moment, ship) < 1) {
            return ship;
        }
    }
    return scene_ship(scene, own);
}

static void chase_advance(struct chase *chase, const struct planned_scene *planned,
                          const struct moment *moment, double seconds) {
    const int id = chased_ship(chase, planned, moment);
    const struct unit_moment *unit = &moment->units[id];
    /* By the first route, so that no order changes the zoom. */
    const double size = planned_first_plan(planned)->size;
    const double span = (size > 0 ? size * 0.36 : 3 * HULL_LENGTH) * chase->zoom;
    struct shot shot = {within_world(unit->motion.pose.position),
                        yaw_from_astern(moment, id, 0.4 * span), span};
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

/* ---- The three views ---- */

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
    const struct extent all = extent_of(camera_control, planned, NULL, room);
    const vec3s middle = keel_to_ground(glms_vec3_center(all.box[0], all.box[1]));
    const vec3s size = glms_vec3_sub(all.box[1], all.box[0]);
    const float filled = fmaxf(size.x * viewport.h / viewport.w, size.z);
    camera_control->span = usable_span(filled > 0 ? filled : EMPTY_SPAN, middle);
    for (int tries = 0; tries < 100; tries++) {
        camera_control->focus = middle;
        struct lens lens = lens_make(map_camera(camera_control), viewport);
        vec3s under;
        if (is_off_center && lens_pick(&lens, rect_center(room), 0, &under)) {
            camera_control->focus =
                within_world(glms_vec3_add(middle, glms_vec3_sub(middle, under)));
            lens = lens_make(map_camera(camera_control), viewport);
        }
        if (!extent_of(camera_control, planned, &lens, room).overflows) {
            break;
        }
        camera_control->span =
            usable_span(camera_control->span * (tries < 50 ? 1.03f : 1.5f), middle);
    }
    camera_control->is_framed = true;
    camera_control->kept_aspect = 0;
}

void camera_control_show_box(struct camera_control *camera_control, const vec3s *box) {
    camera_control->has_box = box;
    for (int i = 0; box && i < 2; i++) {
        camera_control->box[i] = box[i];
    }
}

void camera_control_reveal(struct camera_control *camera_control, SDL_FRect viewport, vec3s point) {
    const struct lens lens = lens_make(map_camera(camera_control), viewport);
    const struct camera leaving = camera_control_camera(camera_control);
    vec2s at;
    if (!lens_project(&lens, point, &at) || !rect_holds(rect_inset(viewport, 30, 30), at)) {
        camera_control_keep(camera_control);
        camera_control->focus = within_world(keel_to_ground(point));
        glide_from(camera_control, leaving);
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
