#include "framing.h"

enum { ROUTE_SAMPLES = 64 };

/* In points, for what is drawn round a point that is framed. */
static const float MARKER_ROOM = 22;
static const float FOCUS_LIMIT = 4 * (float)WORLD_LIMIT;

vec3s within_world(vec3s point) {
    return glms_vec3_clamp(point, -FOCUS_LIMIT, FOCUS_LIMIT);
}

float usable_span(float span, vec3s focus) {
    const float least = fmaxf(1e-4f, 2e-4f * glms_vec3_norm(focus));
    return SDL_clamp(span, least, 4 * FOCUS_LIMIT);
}

typedef bool point_test(void *context, vec3s point);

static bool all_of_points(const vec3s *points, size_t count, point_test *test, void *context) {
    bool passed = true;
    for (size_t i = 0; i < count && passed; i++) {
        passed = test(context, within_world(points[i]));
    }
    return passed;
}

static bool all_of_route(const keel_route *route, point_test *test, void *context) {
    const double length = keel_route_length(route);
    bool passed = true;
    for (int i = 0; i <= ROUTE_SAMPLES && length > 0 && passed; i++) {
        keel_pose pose;
        keel_route_at(route, length * i / ROUTE_SAMPLES, &pose);
        passed = test(context, within_world(pose.position));
    }
    return passed;
}

static bool all_of_unit(const struct planned_scene *planned, int id, point_test *test,
                        void *context) {
    const struct planned_unit *unit = planned->units[id];
    bool passed = test(context, within_world(planned_motion(planned, id, 0).pose.position));
    for (size_t i = 0; unit && i < unit->route_count && passed; i++) {
        const struct route *route = &unit->routes[i];
        passed = all_of_route(route->plan->keel->route, test, context) &&
                 all_of_route(keel_passage_turn(route->passage, false), test, context) &&
                 all_of_route(keel_passage_turn(route->passage, true), test, context) &&
                 all_of_points(route->plan->course.points, route->plan->course.point_count, test,
                               context);
    }
    return passed;
}

/* With room round it for arrows and labels. */
static bool all_of_box(const vec3s corners[2], point_test *test, void *context) {
    const vec3s size = glms_vec3_sub(corners[1], corners[0]);
    const vec3s room = keel_to_ground(glms_vec3_fill(0.1f * fmaxf(size.x, size.z)));
    const vec3s box[2] = {glms_vec3_sub(corners[0], room), glms_vec3_add(corners[1], room)};
    bool passed = true;
    for (int i = 0; i < 8 && passed; i++) {
        passed = test(context, (vec3s){{box[i & 1].x, box[i >> 1 & 1].y, box[i >> 2].z}});
    }
    return passed;
}

static bool all_of_subject(struct framed subject, point_test *test, void *context) {
    const struct planned_scene *planned = subject.planned;
    if (subject.box) {
        return all_of_box(subject.box, test, context);
    }
    bool passed = true;
    const struct scene *scene = &planned->scene;
    for (size_t i = 0; i < scene_unit_count(scene) && passed; i++) {
        passed = all_of_unit(planned, scene->ids[i], test, context);
    }
    for (size_t i = 0; i < scene->island_count && passed; i++) {
        passed = all_of_points(scene->islands[i].points, scene->islands[i].count, test, context);
    }
    return passed;
}

static bool grow_box(void *context, vec3s point) {
    vec3s *box = context;
    box[0] = glms_vec3_minv(box[0], point);
    box[1] = glms_vec3_maxv(box[1], point);
    return true;
}

void framing_start(struct framed subject, SDL_FRect viewport, vec3s *focus, float *span) {
    vec3s box[2] = {glms_vec3_fill(FOCUS_LIMIT), glms_vec3_fill(-FOCUS_LIMIT)};
    all_of_subject(subject, grow_box, box);
    *focus = keel_to_ground(glms_vec3_center(box[0], box[1]));
    const float size = fmaxf((box[1].x - box[0].x) * viewport.h / viewport.w, box[1].z - box[0].z);
    *span = usable_span(size > 0 ? size : EMPTY_SPAN, *focus);
}

SDL_FRect framing_room(SDL_FRect viewport, struct cover cover) {
    const SDL_FRect usual = rect_inset(viewport, viewport.w * 0.075f, viewport.h * 0.135f);
    const float margin = usual.y - viewport.y;
    /* However many words there are, the scene keeps a quarter of the height. */
    const float top = glm_clamp(cover.top + MARKER_ROOM, margin, viewport.h * 0.4f);
    const float bottom = glm_clamp(cover.bottom + MARKER_ROOM, margin, viewport.h * 0.35f);
    return (SDL_FRect){usual.x, viewport.y + top, usual.w, viewport.h - top - bottom};
}

struct view_of_room {
    const struct lens *lens;
    SDL_FRect room;
};

static bool is_in_room(void *context, vec3s point) {
    const struct view_of_room *view = context;
    vec2s at;
    return lens_project(view->lens, point, &at) && rect_holds(view->room, at);
}

bool framing_holds(struct framed subject, const struct lens *lens, SDL_FRect room) {
    return all_of_subject(subject, is_in_room, &(struct view_of_room){lens, room});
}
