#include "frame.h"

#include "bar.h"
#include "help.h"
#include "notices.h"
#include "panel.h"
#include "picking.h"

static const float TIP_WIDTH = 270;

void frame_lay_out(struct app *app) {
    app_settle(app);
    app->widgets.count = 0;
    if (!app->screen.water_only) {
        notices_lay_out(app);
        bar_lay_out(app);
        panel_lay_out(app);
    }
}

static bool pointer_is_free(const struct app *app) {
    return app->has_pointer && !app->help && app->gesture.kind == GESTURE_NONE;
}

static const struct widget *hovered_widget(const struct app *app) {
    if (app->gesture.kind == GESTURE_WIDGET) {
        return widgets_hit(&app->widgets, app->gesture.pressed_at);
    }
    return pointer_is_free(app) ? widgets_hit(&app->widgets, app->pointer) : NULL;
}

static struct thing hovered_thing(const struct app *app) {
    if (app->gesture.kind == GESTURE_MOVE || app->gesture.kind == GESTURE_LIFT) {
        return app->selected;
    }
    return pointer_is_free(app) && !hovered_widget(app) ? pick_thing(app, app->pointer)
                                                        : (struct thing){THING_NONE};
}

SDL_SystemCursor frame_cursor(const struct app *app) {
    const struct widget *widget = hovered_widget(app);
    if (widget || app->help) {
        return widget && widget->kind == WIDGET_VALUE ? SDL_SYSTEM_CURSOR_IBEAM
                                                      : SDL_SYSTEM_CURSOR_ARROW;
    }
    return hovered_thing(app).kind == THING_NONE ? SDL_SYSTEM_CURSOR_CROSSHAIR
                                                 : SDL_SYSTEM_CURSOR_HAND;
}

/* Over the water, beside the panel or above the bar, so that it hides no control. */
static SDL_FRect tip_box(struct app *app, const struct widget *widget) {
    const SDL_FRect water = app_viewport(app);
    const vec2s size = widget_card_size(app->canvas.atlas, TIP_WIDTH, widget->tip);
    const vec2s wanted =
        glms_vec2_sub(xy(app->pointer.x, rect_center(widget->box).y), glms_vec2_scale(size, 0.5f));
    const float x = widget->box.x >= water.w ? water.w : wanted.x;
    return (SDL_FRect){roundf(fmaxf(fminf(x, water.w - size.x - 8), 8)),
                       roundf(fmaxf(fminf(wanted.y, water.h - size.y - 8), 8)), size.x, size.y};
}

static void draw_water(struct app *app) {
    const struct pen pen = {&app->canvas, app_lens(app)};
    const struct world world = {
        .scene = &app->scene,
        .plan = &app->plan,
        .voyage = &app->voyage,
        .overlays = app->overlays | (app->gesture.kind == GESTURE_DRAW ? OVERLAY(STROKE) : 0),
        .hovered = hovered_thing(app),
        .selected = app->selected,
        .has_pointer = pointer_is_free(app) && !hovered_widget(app),
        .pointer = app->pointer};
    labels_begin(&app->labels, pen.lens.viewport);
    for (size_t i = 0; i < app->widgets.count; i++) {
        if (app->widgets.at[i].paragraph) {
            labels_avoid(&app->labels, app->widgets.at[i].box);
        }
    }
    world_draw(&world, &pen, &app->labels);
}

bool frame_draw(struct app *app, struct problem *problem) {
    if (!canvas_begin(&app->canvas, app->screen.scale, problem)) {
        return false;
    }
    frame_lay_out(app);
    draw_water(app);
    const struct widget *hovered = hovered_widget(app);
    for (size_t i = 0; i < app->widgets.count; i++) {
        const struct widget *widget = &app->widgets.at[i];
        widget_draw(&app->canvas, widget, widget == hovered);
        if (widget->kind == WIDGET_TRACK) {
            bar_draw_track(app, widget->box, widget == hovered);
        }
    }
    if (hovered && hovered->tip && pointer_is_free(app)) {
        const struct widget tip = {WIDGET_CARD, tip_box(app, hovered), .paragraph = hovered->tip,
                                   .color = COLOR_TEXT, .extent = TIP_WIDTH};
        widget_draw(&app->canvas, &tip, false);
    }
    if (app->help) {
        help_draw(&app->canvas, app->screen.size);
    }
    return true;
}
