/* What orders and a squadron cost: in the window as it is opened, and for one tick. */
#include "app.h"
#include "bench.h"
#include "commands.h"
#include "edits.h"
#include "window.h"

#include <stdlib.h>

struct pair {
    struct display display;
    struct app *apps[2];
    int frames;
};

static double wall_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static void show_frame(struct pair *pair, int which) {
    struct problem problem;
    frame_advance(pair->apps[which], 1.0 / 60);
    insist(frame_draw(pair->apps[which], &problem) &&
               display_present(&pair->display, &pair->apps[which]->canvas, &problem),
           problem.text);
}

static void first_frame(void *pair) {
    show_frame(pair, 0);
}

static void second_frame(void *pair) {
    show_frame(pair, 1);
}

/* The clock is put back, so that the one at ten seconds stays there. */
static void drag_slider(struct pair *pair, int which, double seconds) {
    struct app *app = pair->apps[which];
    playback_seek(app->workspace.playback, (int64_t)(seconds * TICKS_PER_SECOND));
    command_run(app, COMMAND(DO_SET, {FIELD_RELOAD, 1 + ++pair->frames % 97 / 100.0}));
    show_frame(pair, which);
}

static void drag_after_an_hour(void *pair) {
    drag_slider(pair, 0, 3600);
}

static void drag_after_ten_seconds(void *pair) {
    drag_slider(pair, 1, 10);
}

static void print_row(const char *name, struct timing timing, const char *against, double goal) {
    const double ratio = timing.first / timing.second;
    printf("| %s | %s | %.2f × %s (%s) | %g, %s |\n", name, duration(timing.first).text, ratio,
           against, duration(timing.second).text, goal, verdict(ratio <= goal));
}

static void open_loop(struct app *app, int example) {
    command_run(app, COMMAND(DO_OPEN_EXAMPLE, example));
    command_run(app, COMMAND(DO_SET, {FIELD_AT_END, KEEL_END_LOOP}));
    frame_advance(app, 1);
}

static void time_slider(struct pair *pair, const char *name, int example) {
    for (int which = 0; which < 2; which++) {
        open_loop(pair->apps[which], example);
        command_run(pair->apps[which], COMMAND(DO_HOLD, DRAG_CONTROL));
    }
    print_row(name, time_both(drag_after_an_hour, drag_after_ten_seconds, pair), "at ten seconds",
              2);
}

static void add_island(struct scene *scene, vec3s centre) {
    enum { CORNERS = 40 };
    insist(scene_size_island(scene, scene->island_count, CORNERS), "out of memory");
    for (int i = 0; i < CORNERS; i++) {
        const float angle = 2 * GLM_PIf * (float)i / CORNERS;
        scene->islands[scene->island_count - 1].points[i] =
            xyz_step(centre, (vec3s){{cosf(angle), 0, sinf(angle)}}, 13 + 2 * sinf(3 * angle));
    }
}

/* Half of them are turrets, which always bear. */
static void arm(struct scene *scene, size_t ships, size_t mounts) {
    struct unit *first = &scene->units[scene_ship(scene, 0)];
    struct problem problem;
    insist(unit_reserve_mounts(first), "out of memory");
    for (first->mount_count = 0; first->mount_count < mounts; first->mount_count++) {
        const size_t i = first->mount_count;
        struct mount *mount = &first->mounts[i];
        *mount = mount_default(i % 2 == 0 ? 0 : i % 4 == 1 ? 90 : -90);
        mount->arc = i % 2 == 0 ? 360 : SETTING_NULL;
        mount->forward = i % 2 == 0 ? 4 - 3 * (double)i : 0;
    }
    while (scene->ship_count < ships) {
        insist(edit_add_ship(scene, scene_ship(scene, 0), &problem) != NO_UNIT, problem.text);
    }
}

static void time_squadron(struct pair *pair) {
    struct app *app = pair->apps[0];
    open_loop(app, 1);
    open_loop(pair->apps[1], 1);
    struct scene *scene = document_edit(&app->workspace.document);
    const vec3s start = scene->units[scene_ship(scene, 0)].course.points[0];
    arm(scene, 6, 4);
    for (int i = 0; i < 5; i++) {
        add_island(scene, glms_vec3_add(start, (vec3s){{30 + 36 * (float)i, 0, -14}}));
    }
    for (int second = 0; second < 16; second++) {
        frame_advance(app, 1);
    }
    print_row("a frame of 6 ships with 4 mounts each, and 5 islands",
              time_both(first_frame, second_frame, pair), "the opening frame", 1.5);
}

struct fight {
    struct planned_scene planned;
    struct voyage voyage;
};

static void play_ten_seconds(struct fight *battle) {
    voyage_reset(&battle->voyage);
    while (battle->voyage.tick < (int64_t)10 * TICKS_PER_SECOND) {
        voyage_step(&battle->voyage, &battle->planned, NULL);
    }
}

static void play_large(void *battles) {
    play_ten_seconds(battles);
}

static void play_small(void *battles) {
    play_ten_seconds((struct fight *)battles + 1);
}

static void time_ticks(struct app *app) {
    struct fight *battles = allocate(2, sizeof *battles);
    struct problem problem;
    for (int is_small = 0; is_small < 2; is_small++) {
        open_loop(app, 12);
        struct scene *scene = document_edit(&app->workspace.document);
        arm(scene, is_small ? 2 : MAX_SHIPS, is_small ? 4 : KEEL_MAX_MOUNTS);
        /* Close together, so that each ship has the same work to do. */
        for (size_t i = 0; i < scene->ship_count; i++) {
            scene->units[scene_ship(scene, i)].gap = 0.01;
        }
        insist(planned_update(&battles[is_small].planned, scene, &problem), problem.text);
    }
    print_row("1,200 ticks of 128 mounts on 16 ships", time_both(play_large, play_small, battles),
              "8 of the same kinds on 2", 16);
    planned_free(&battles[0].planned);
    planned_free(&battles[1].planned);
    free(battles);
}

int main(void) {
    struct pair pair = {0};
    struct problem problem;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "0");
    insist(display_open(&pair.display, 1280, 720, &problem), problem.text);
    for (int which = 0; which < 2; which++) {
        pair.apps[which] = app_create(window_screen(&pair.display, 1), &problem);
        insist(pair.apps[which], problem.text);
        playback_limit_time(pair.apps[which]->workspace.playback, wall_seconds);
    }
    puts("| Work | Time | Ratio | Goal |\n|---|---|---|---|");
    time_slider(&pair, "a frame of dragging a slider, an hour into a loop", 1);
    time_slider(&pair, "the same, against a moving target", 12);
    time_squadron(&pair);
    time_ticks(pair.apps[0]);
    app_destroy(pair.apps[0]);
    app_destroy(pair.apps[1]);
    display_close(&pair.display);
}
