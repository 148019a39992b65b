/* Frames in a real window, against an empty one through OpenGL. Where that is emulated, the program
 * draws by itself, so frames are timed both ways. */
#include "app.h"
#include "commands.h"
#include "lone_plan.h"
#include "samples.h"
#include "window.h"

#include <stdlib.h>

enum { CROWD = 10000, STROKE_POINTS = 1500, STROKES = 8 };

struct stage {
    struct display display; /* through OpenGL */
    struct display usual;   /* as the program opens it */
    struct display *on_top;
    struct app *app;
    struct course strokes[STROKES];
    SDL_Vertex boats[3 * CROWD];
    int crowd;
};

/* A covered window would cost less to present. */
static struct display *raised(struct stage *stage, struct display *display) {
    if (stage->on_top != display) {
        stage->on_top = display;
        SDL_RaiseWindow(display->window);
        SDL_PumpEvents();
    }
    return display;
}

static void empty_frame(void *subject) {
    struct stage *stage = subject;
    raised(stage, &stage->display);
    SDL_RenderClear(stage->display.renderer);
    SDL_RenderPresent(stage->display.renderer);
}

static void bare_boats(void *subject) {
    const struct stage *stage = subject;
    SDL_RenderClear(stage->display.renderer);
    SDL_RenderGeometry(stage->display.renderer, stage->display.texture, stage->boats, 3 * CROWD,
                       NULL, 0);
    SDL_RenderPresent(stage->display.renderer);
}

static void frame_with_crowd(struct stage *stage, struct display *display, int crowd) {
    struct problem problem;
    if (stage->app->workspace.document.scene.crowd != crowd) {
        command_run(stage->app, COMMAND(DO_SET, {FIELD_CROWD, crowd}));
    }
    frame_advance(stage->app, 1.0 / 60);
    insist(frame_draw(stage->app, &problem) &&
               display_present(raised(stage, display), &stage->app->canvas, &problem),
           problem.text);
}

static void whole_frame(void *subject) {
    struct stage *stage = subject;
    frame_with_crowd(stage, &stage->display, 0);
}

static void usual_frame(void *subject) {
    struct stage *stage = subject;
    frame_with_crowd(stage, &stage->usual, 0);
}

static void crowded_frame(void *subject) {
    struct stage *stage = subject;
    frame_with_crowd(stage, &stage->display, stage->crowd);
}

static void replan(void *subject) {
    const struct stage *stage = subject;
    for (int i = 0; i < STROKES; i++) {
        plan_alone(&stage->strokes[i]);
    }
}

static void print_row(const char *name, double seconds, double yardstick, const char *unit,
                      double goal) {
    printf("| %s | %s | %.2f × %s (%s) | ", name, duration(seconds).text, seconds / yardstick, unit,
           duration(yardstick).text);
    if (goal > 0) {
        printf("%g, %s |\n", goal, verdict(seconds / yardstick <= goal));
    } else {
        puts("|");
    }
}

static void time_replanning(struct stage *stage, const char *name, double radius, double goal) {
    uint64_t seed = 5;
    for (int i = 0; i < STROKES; i++) {
        struct course *course = &stage->strokes[i];
        *course = course_default();
        insist(course_reserve(course, STROKE_POINTS), "out of memory");
        course->point_count = STROKE_POINTS;
        course->tangents = KEEL_TANGENTS_FIT;
        wandering_stroke(&seed, course->points, STROKE_POINTS);
        course->jitter = ground_diagonal(course->points, STROKE_POINTS) / 100;
        course->turn_radius = radius * ground_diagonal(course->points, STROKE_POINTS);
    }
    const struct timing timing = time_both(replan, empty_frame, stage);
    print_row(name, timing.first / STROKES, timing.second, "an empty frame", goal);
    for (int i = 0; i < STROKES; i++) {
        course_free(&stage->strokes[i]);
    }
}

static void time_frame(struct stage *stage, const char *name, unsigned overlays, enum view view) {
    command_run(stage->app, COMMAND(DO_OPEN_EXAMPLE, 1));
    command_run(stage->app, COMMAND(DO_SET, {FIELD_AT_END, KEEL_END_PINGPONG}));
    command_run(stage->app, COMMAND(DO_SET_VIEW, view));
    stage->app->viewer.overlays = overlays;
    frame_advance(stage->app, 1);
    const struct timing usual = time_both(usual_frame, empty_frame, stage);
    print_row(name, usual.first, usual.second, "an empty frame", overlays == ALL_OVERLAYS ? 12 : 8);
    if (stage->usual.software) {
        const struct timing opengl = time_both(whole_frame, empty_frame, stage);
        print_row("… through OpenGL", opengl.first, opengl.second, "an empty frame", 0);
    }
}

/* The very triangles that the crowd adds: those that use the boat's sprite. */
static void copy_boats(struct stage *stage) {
    const struct canvas *canvas = &stage->app->canvas;
    const SDL_Rect sprite = canvas->atlas->boat;
    size_t copied = 0;
    for (size_t i = 0; i < canvas->count && copied < COUNT_OF(stage->boats); i += 3) {
        if (canvas->vertices[i].tex_coord.x * (float)canvas->atlas->side ==
                (float)sprite.x + (float)sprite.w / 2 &&
            canvas->vertices[i].tex_coord.y * (float)canvas->atlas->side == (float)sprite.y) {
            SDL_memcpy(&stage->boats[copied], &canvas->vertices[i], 3 * sizeof(SDL_Vertex));
            copied += 3;
        }
    }
    insist(copied == COUNT_OF(stage->boats), "the crowd is not all in view");
}

static void time_crowds(struct stage *stage) {
    command_run(stage->app, COMMAND(DO_OPEN_EXAMPLE, 9));
    frame_advance(stage->app, 1);
    stage->crowd = CROWD;
    crowded_frame(stage);
    copy_boats(stage);
    const struct timing ours = time_both(crowded_frame, whole_frame, stage);
    const struct timing bare = time_both(bare_boats, empty_frame, stage);
    print_row("what a crowd of 10,000 adds, through OpenGL", ours.first - ours.second,
              bare.first - bare.second, "the same triangles, bare", 1.3);
    stage->crowd = MAX_CROWD;
    const struct timing great = time_both(crowded_frame, empty_frame, stage);
    print_row("a frame with a crowd of 100,000, through OpenGL", great.first, great.second,
              "an empty frame", 0);
}

int main(void) {
    struct stage *stage = allocate(1, sizeof *stage);
    struct problem problem;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "0");
    insist(display_open(&stage->usual, 1280, 720, &problem), problem.text);
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    insist(display_open(&stage->display, 1280, 720, &problem), problem.text);
    stage->app = app_create(window_screen(&stage->display, 1), &problem);
    insist(stage->app, problem.text);
    puts("| Work | Time | Ratio | Goal |\n|---|---|---|---|");
    time_replanning(stage, "re-plan of 1,500 points, with jitter, fit and deviation", 0, 3);
    time_replanning(stage, "the same, with a turning radius of 8% of the diagonal", 0.08, 10);
    time_replanning(stage, "the same, with one of 25%", 0.25, 10);
    time_frame(stage, "the opening frame", DEFAULT_OVERLAYS, VIEW_TOP);
    time_frame(stage, "a frame with every overlay, top", ALL_OVERLAYS, VIEW_TOP);
    time_frame(stage, "the same, tilted", ALL_OVERLAYS, VIEW_TILTED);
    time_frame(stage, "the same, chase", ALL_OVERLAYS, VIEW_CHASE);
    time_crowds(stage);
    app_destroy(stage->app);
    SDL_DestroyRenderer(stage->usual.renderer);
    display_close(&stage->display);
    free(stage);
}
