#include "notices.h"

#include "actions.h"
#include "examples.h"
#include "offers.h"

static const float WIDEST_TEXT = 620;
static const float WIDEST_CAPTION = 940;
static const float CLOSE_SIZE = 22;
/* Over less water than this there is room for one notice, in the margin that framing leaves. */
static const float HEIGHT_FOR_SEVERAL = 560;

struct stack {
    struct widgets *widgets;
    SDL_FRect room; /* what is left of it */
};

struct answer {
    const char *label;
    struct command command;
};

static struct widget *add_paragraph(struct stack *stack, enum widget_kind kind, const char *text,
                                    SDL_Color color, float extra_width) {
    const float width = fminf(stack->room.w - 2 * CARD_PADDING - extra_width,
                              kind == WIDGET_CAPTION ? WIDEST_CAPTION : WIDEST_TEXT);
    const vec2s size = widgets_card_size(stack->widgets, width, text);
    struct widget *card =
        widgets_add(stack->widgets, kind,
                    (SDL_FRect){stack->room.x, stack->room.y, size.x + extra_width, size.y});
    card->paragraph = text;
    card->extent = width;
    card->color = color;
    stack->room.y += size.y + 8;
    return card;
}

/* The answers stand beside the text, so that the card is no taller for them. */
static void add_card(struct stack *stack, const char *text, SDL_Color color, enum action close,
                     const struct answer *answers, size_t answer_count) {
    struct widgets *widgets = stack->widgets;
    float extra_width = CLOSE_SIZE + 2;
    for (size_t i = 0; i < answer_count; i++) {
        extra_width += widgets_button_width(widgets, answers[i].label) + 6;
    }
    const SDL_FRect card = add_paragraph(stack, WIDGET_CARD, text, color, extra_width)->box;
    SDL_FRect box = {card.x + card.w - extra_width - 3, card.y + 6, 0, CLOSE_SIZE};
    for (size_t i = 0; i < answer_count; i++) {
        box.w = widgets_button_width(widgets, answers[i].label);
        widgets_add_button(widgets, box, answers[i].label, answers[i].command, NULL)->on = i == 0;
        box.x += box.w + 6;
    }
    box.w = CLOSE_SIZE;
    widgets_add_icon(widgets, box, ICON_CLOSE, (struct command){close}, NULL);
}

static void add_caption(struct stack *stack, struct problem *caption,
                        const struct ui_state *state) {
    const int example = state->document->origin.example;
    if (example > 0) {
        problem_set(caption, "%d · %s", example, EXAMPLES[example - 1].caption);
    } else if (state->by_finger) {
        problem_set(caption, "Drag to draw a route · Tap to fire · Pinch to zoom");
    } else {
        problem_set(caption, "Drag to draw a route · Click to fire%s",
                    stack->room.w < 400 ? "" : " at a target · H for help");
    }
    add_paragraph(stack, WIDGET_CAPTION, caption->text, example > 0 ? COLOR_TEXT : COLOR_MUTED, 0);
}

static void add_verdict(struct stack *stack, struct problem *caption, const struct replay *replay,
                        bool has_keys) {
    const bool is_wrong = replay->report.wrong_rows > 0;
    problem_set(caption, "%s%s%s%s", replay->verdict.text, is_wrong ? " " : "",
                replay->diagnosis.text, is_wrong && has_keys ? " N shows the next wrong row." : "");
    add_paragraph(stack, WIDGET_CAPTION, caption->text, COLOR_TEXT, 0);
}

static void add_offer(struct stack *stack, struct problem *text, const struct recovery *recovery) {
    if (recovery->offer_count > 1) {
        problem_set(text, "Unsaved work on %zu scenes was kept.", recovery->offer_count);
        add_card(stack, text->text, COLOR_TEXT, DO_POSTPONE,
                 &(struct answer){"Choose…", {DO_SHOW_SHEET, SHEET_OFFERS}}, 1);
        return;
    }
    const struct offer *offer = recovery->offers;
    const struct answer answers[] = {{"Restore", {DO_RESTORE}}, {"Discard", {DO_DISCARD, 0, 1}}};
    problem_set(text, "Unsaved work%s%s was kept from %s.",
                offer->origin.file.text[0] ? " on " : "", path_name(offer->origin.file.text),
                offer_time(offer).text);
    add_card(stack, text->text, COLOR_TEXT, DO_POSTPONE, answers, COUNT_OF(answers));
}

void notices_lay_out(struct notices *notices, struct widgets *widgets,
                     const struct ui_state *state) {
    const SDL_FRect water = state->layout.water;
    const bool has_room = water.h >= HEIGHT_FOR_SEVERAL;
    const struct message *message = &notices->message;
    const bool has_message = message->line.text[0];
    const bool has_offer = state->recovery->offer_count > 0 && !notices->offers_postponed;
    struct stack stack = {widgets, rect_inset(water, has_room ? 12 : 6, has_room ? 12 : 6)};
    const bool has_caption = has_room || !(has_message || has_offer);
    if (has_caption && ui_state_replay(state)) {
        add_verdict(&stack, &notices->caption, ui_state_replay(state), !state->by_finger);
    } else if (has_caption) {
        add_caption(&stack, &notices->caption, state);
    }
    if (has_offer && (has_room || !has_message)) {
        add_offer(&stack, &notices->offer, state->recovery);
    }
    if (has_message) {
        add_card(&stack, message->line.text, message->is_error ? COLOR_FAULT : COLOR_TEXT,
                 DO_DISMISS_MESSAGE, NULL, 0);
    }
}

void notices_lay_out_picture(struct notices *notices, struct widgets *widgets,
                             const struct ui_state *state) {
    struct stack stack = {widgets, rect_inset(state->layout.water, 12, 12)};
    if (ui_state_replay(state)) {
        add_verdict(&stack, &notices->caption, ui_state_replay(state), false);
    }
}
