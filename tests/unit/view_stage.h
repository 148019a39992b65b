/* A scene, played and drawn with no app round it. */
#ifndef TESTS_VIEW_STAGE_H
#define TESTS_VIEW_STAGE_H

#include "camera_control.h"
#include "check.h"
#include "picture.h"
#include "playback.h"
#include "scene_file.h"
#include "world.h"

enum { STAGE_WIDTH = 800, STAGE_HEIGHT = 540 };

static struct {
    struct playback *playback;
    struct camera_control camera_control;
    struct world world;
    struct canvas canvas;
    struct labels labels;
    SDL_Surface *picture;
} stage;

static const SDL_FRect STAGE_VIEWPORT = {0, 0, STAGE_WIDTH, STAGE_HEIGHT};

static inline void stage_take(const struct scene *scene, unsigned overlays) {
    struct problem problem;
    playback_destroy(stage.playback);
    stage.playback = playback_create();
    require(stage.playback, "out of memory");
    require(playback_take(stage.playback, scene, &problem), "%s", problem.text);
    stage.world = (struct world){playback_planned_scene(stage.playback),
                                 playback_moment(stage.playback), overlays, .mount = NO_MOUNT};
    stage.camera_control = camera_control_default();
    camera_control_frame(&stage.camera_control, STAGE_VIEWPORT, stage.world.planned);
    camera_control_arrive(&stage.camera_control, stage.world.planned, stage.world.moment);
}

/* Single quotes stand for double ones. */
static inline void stage_open(const char *json, unsigned overlays) {
    static struct scene_reading reading;
    char text[2048] = "";
    for (size_t i = 0; json[i] && i + 1 < sizeof text; i++) {
        text[i] = (char)(json[i] == '\'' ? '"' : json[i]);
    }
    require(scene_parse(text, strlen(text), &reading), "%s", reading.problem.text);
    stage_take(&reading.scene, overlays);
    scene_free(&reading.scene);
}

static inline void stage_seek(double seconds) {
    playback_seek(stage.playback, llround(seconds * TICKS_PER_SECOND));
}

static inline void stage_view(enum view view) {
    camera_control_set_view(&stage.camera_control, view);
    camera_control_arrive(&stage.camera_control, stage.world.planned, stage.world.moment);
}

static inline struct lens stage_lens(void) {
    return lens_make(camera_control_camera(&stage.camera_control), STAGE_VIEWPORT);
}

static inline vec2s on_screen(vec3s point) {
    const struct lens lens = stage_lens();
    vec2s at;
    require(lens_project(&lens, point, &at), "(%g, %g) is out of view", point.x, point.z);
    return at;
}

static inline void stage_draw(void) {
    struct problem problem;
    require(canvas_begin(&stage.canvas, 1, &problem), "%s", problem.text);
    const struct pen pen = {&stage.canvas, stage_lens()};
    labels_begin(&stage.labels, STAGE_VIEWPORT);
    world_draw(&stage.world, &pen, &stage.labels);
}

static inline void stage_paint(void) {
    stage_draw();
    SDL_FreeSurface(stage.picture);
    stage.picture = picture_draw(&stage.canvas, STAGE_WIDTH, STAGE_HEIGHT);
    require(stage.picture, "out of memory");
}

static inline SDL_Color pixel_at(vec2s at) {
    require(rect_holds(STAGE_VIEWPORT, at), "(%g, %g) is off the picture", at.x, at.y);
    const Uint32 rgb = ((const Uint32 *)stage.picture->pixels)[(int)at.y * STAGE_WIDTH + (int)at.x];
    return HEX(rgb & 0xffffff);
}

static inline int color_gap(SDL_Color a, SDL_Color b) {
    return abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b);
}

struct patch {
    int count;
    vec2s center;
};

/* The pixels of nearly one colour near a place. */
static inline struct patch find_color(SDL_Color color, vec2s near, float reach) {
    struct patch patch = {0};
    for (int y = (int)(near.y - reach); y <= (int)(near.y + reach); y++) {
        for (int x = (int)(near.x - reach); x <= (int)(near.x + reach); x++) {
            const vec2s at = xy((float)x + 0.5f, (float)y + 0.5f);
            if (rect_holds(STAGE_VIEWPORT, at) && glms_vec2_distance(at, near) < reach &&
                color_gap(pixel_at(at), color) <= 12) {
                patch.center = glms_vec2_lerp(patch.center, at, 1 / (float)++patch.count);
            }
        }
    }
    return patch;
}

/* The first label or line of the legend that starts so, or "". */
static inline const char *text_starting(const char *start) {
    const struct labels *labels = &stage.labels;
    for (size_t i = 0; i < labels->count + labels->legend_count; i++) {
        const char *text = i < labels->count ? labels->pending[i].phrase.text
                                             : labels->legend[i - labels->count].phrase.text;
        if (strncmp(text, start, strlen(start)) == 0) {
            return text;
        }
    }
    return "";
}

static inline int stage_close(__attribute__((unused)) void **state) {
    playback_destroy(stage.playback);
    canvas_free(&stage.canvas);
    SDL_FreeSurface(stage.picture);
    return 0;
}

#endif
