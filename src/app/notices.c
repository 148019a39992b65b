#include "notices.h"

#include "examples.h"

static const float MARGIN = 12;
static const float WIDEST_TEXT = 620;
static const float CLOSE_SIZE = 22;
/* Of the stroke's diagonal. */
static const double BAD_MISS = 0.12;

struct stack {
    struct app *app;
    float y;
};

struct answer {
    struct phrase label;
    struct command command;
};

static struct widget *add_paragraph(struct stack *stack, enum widget_kind kind, const char *text,
                                    SDL_Color color, vec2s extra) {
    struct app *app = stack->app;
    const float room = app_viewport(app).w - 2 * (MARGIN + CARD_PADDING) - extra.x;
    const float width = fminf(room, kind == WIDGET_CAPTION ? 940 : WIDEST_TEXT);
    const vec2s size = glms_vec2_add(widget_card_size(app->canvas.atlas, width, text), extra);
    struct widget *card =
        widgets_add(&app->widgets, kind, (SDL_FRect){MARGIN, stack->y, size.x, size.y});
    card->paragraph = text;
    card->extent = width;
    card->color = color;
    stack->y += card->box.h + 8;
    return card;
}

static float width_of(const struct app *app, const struct answer *answer) {
    return ceilf(text_width(app->canvas.atlas, TEXT_BODY, answer->label.text)) + 20;
}

static void add_card(struct stack *stack, const char *text, SDL_Color color, enum action close,
                     const struct answer *answers, size_t answer_count) {
    struct app *app = stack->app;
    struct widget *card = add_paragraph(stack, WIDGET_CARD, text, color,
                                        xy(CLOSE_SIZE + 2, answer_count > 0 ? 30 : 0));
    SDL_FRect box = {card->box.x + CARD_PADDING, card->box.y + card->box.h - 32, 0, 22};
    for (size_t i = 0; i < answer_count; i++) {
        box.w = width_of(app, &answers[i]);
        widgets_add_button(&app->widgets, box, answers[i].label.text, answers[i].command, NULL)
            ->on = i == 0;
        box.x += box.w + 6;
    }
    card->box.w = fmaxf(card->box.w, box.x + 4 - card->box.x);
    box = (SDL_FRect){card->box.x + card->box.w - CLOSE_SIZE - 5, card->box.y + 6, CLOSE_SIZE,
                      CLOSE_SIZE};
    widgets_add_button(&app->widgets, box, "", (struct command){close}, NULL)->kind = WIDGET_ICON;
}

static void add_caption(struct stack *stack) {
    struct app *app = stack->app;
    const int number = app->origin.example;
    if (number > 0) {
        problem_set(&app->caption, "%d · %s", number, EXAMPLES[number - 1].caption);
    } else {
        problem_set(&app->caption, "Drag to draw a route · Click to fire%s · H for help",
                    app_viewport(app).w < 560 ? "" : " at a target · 1 to 9 for examples");
    }
    add_paragraph(stack, WIDGET_CAPTION, app->caption.text, number > 0 ? COLOR_TEXT : COLOR_MUTED,
                  xy(0, 0));
}

static void add_offer(struct stack *stack) {
    struct app *app = stack->app;
    const struct offer *offer = &app->recovery.offer;
    struct tm local = {0};
    char when[32];
    localtime_r(&offer->time, &local);
    strftime(when, sizeof when, "%d %b, %H:%M:%S", &local);
    problem_set(&app->offer_text, "Unsaved work%s%s was kept from %s%s.",
                offer->origin.file.text[0] ? " on " : "", path_name(offer->origin.file.text), when,
                offer->count > 1 ? phrase(", the newest of %zu", offer->count).text : "");
    const struct answer answers[] = {
        {phrase("Restore"), {DO_RESTORE}},
        {phrase("Discard"), {DO_DISCARD, 1}},
        {phrase("Discard all %zu", offer->count), {DO_DISCARD, (int)offer->count}}};
    add_card(stack, app->offer_text.text, COLOR_TEXT, DO_POSTPONE, answers,
             offer->count > 1 ? 3 : 2);
}

static void add_advice(struct stack *stack) {
    const struct app *app = stack->app;
    const struct scene *scene = &app->scene;
    /* A caption already says it, and in a short window the two would hide the scene. */
    const bool crowds_caption = app->origin.example > 0 && app_viewport(app).h < 560;
    if (app->advice_dismissed || crowds_caption || app->gesture.kind == GESTURE_DRAW ||
        scene->mode != MODE_STROKE || plan_relative_deviation(&app->plan) < BAD_MISS) {
        return;
    }
    struct answer answers[2];
    size_t count = 0;
    if (scene->tangents == TANGENTS_CHAIN) {
        answers[count++] =
            (struct answer){phrase("Fit the handles"), {DO_SET, FIELD_TANGENTS, TANGENTS_FIT}};
    }
    if (app->plan.waypoint_count < (size_t)scene->max_waypoints && scene->tolerance > 0) {
        answers[count++] = (struct answer){phrase("No tolerance"), {DO_SET, FIELD_TOLERANCE, 0}};
    } else if (scene->max_waypoints < MOST_WAYPOINTS) {
        answers[count++] =
            (struct answer){phrase("More waypoints"), {DO_NUDGE, FIELD_MAX_WAYPOINTS, 1}};
    }
    add_card(stack, "The route strays far from the stroke.", COLOR_WAYPOINT, DO_DISMISS_ADVICE,
             answers, count);
}

void notices_lay_out(struct app *app) {
    struct stack stack = {app, MARGIN};
    add_caption(&stack);
    if (app->recovery.offer.count > 0) {
        add_offer(&stack);
    }
    add_advice(&stack);
    if (app->message.line.text[0]) {
        add_card(&stack, app->message.line.text, app->message.is_error ? COLOR_FAULT : COLOR_TEXT,
                 DO_DISMISS_MESSAGE, NULL, 0);
    }
}
