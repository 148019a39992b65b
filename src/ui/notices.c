/* Words over the water: the hint or caption, messages, and the offer of unsaved work. */
#include "ui.h"

#include "evidence.h"
#include "examples.h"

#include <math.h>
#include <string.h>
#include <time.h>

/* ---- The latest word to the user ---- */

static const double MESSAGE_SECONDS = 5;

struct problem *message_begin(struct message *message, bool is_error, const char *format) {
    /* By the format, since a file's name may have braces too. */
    message->is_worded = strchr(format, '{');
    message->is_about_value = message->is_refusal = message->offers_undo = false;
    message->is_error = is_error;
    message->seconds_left = MESSAGE_SECONDS;
    return &message->line;
}

void message_offer_undo(struct message *message, size_t step) {
    message->offers_undo = true;
    message->undo_to = step;
    message->seconds_left = 2 * MESSAGE_SECONDS;
}

void message_clear(struct message *message) {
    message->offers_undo = false;
    message->line.text[0] = '\0';
}

void message_advance(struct message *message, double seconds) {
    message->seconds_left -= seconds;
    if (message_seconds_left(message) <= 0) {
        message_clear(message);
    }
}

double message_seconds_left(const struct message *message) {
    return message->line.text[0] && !message->is_error ? message->seconds_left : HUGE_VAL;
}

/* ---- The list of unsaved work that earlier runs left ---- */

static const float LIST_WIDTH = 520;
static const float TEXT_LINE = 18;
static const float SKETCH_SIDE = 54;

static struct phrase offer_time(const struct offer *offer) {
    const time_t moment = (time_t)offer->time;
    const struct tm *local = localtime(&moment);
    struct phrase text;
    return local && strftime(text.text, sizeof text.text, "%d %b, %H:%M:%S", local) ? text
                                                                                    : phrase("?");
}

/* Where the words and the buttons do not fit side by side, the buttons go underneath. */
static void add_offer_row(struct column *column, const struct offer *offer, size_t index) {
    struct widgets *widgets = column->widgets;
    const float button = fmaxf(24, widgets->sizes->button);
    const bool is_narrow = column->view.w < LIST_WIDTH;
    const SDL_FRect row =
        column_row(column, is_narrow ? 3 * TEXT_LINE + button + 4 : SKETCH_SIDE, 10);
    if (row.h == 0) {
        return;
    }
    const float side = is_narrow ? 1.5f * SKETCH_SIDE : SKETCH_SIDE;
    widgets_add(widgets, WIDGET_OUTLINE, (SDL_FRect){row.x, row.y, side, side})->outline =
        &offer->outline;
    SDL_FRect words = {row.x + side + 10, row.y, row.w - side - 10, TEXT_LINE};
    SDL_FRect rest = {words.x, row.y + (row.h - button) / (is_narrow ? 1.0f : 2), words.w, button};
    sheet_button(widgets, &rest, "Discard", COMMAND(DO_DISCARD, {index, 1}));
    sheet_button(widgets, &rest, "Restore", COMMAND(DO_RESTORE, index))->on = true;
    words.w = is_narrow ? words.w : rest.w;
    const char *file = offer->origin.file.text;
    const struct phrase lines[] = {
        phrase("%s", file[0] ? path_name(file) : "Untitled"),
        phrase("%s%s", offer->is_download ? "Downloaded " : "", offer_time(offer).text),
        phrase("%s", offer->contents)};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        widgets_add(widgets, i == 0 ? WIDGET_TEXT : WIDGET_READOUT, words)->label = lines[i];
        words.y += TEXT_LINE;
    }
}

static void add_offers(struct column *column, const void *subject) {
    const struct recovery *recovery = subject;
    for (size_t i = 0; i < recovery->offer_count; i++) {
        add_offer_row(column, &recovery->offers[i], i);
    }
}

/* The answer that discards is far from the button that asked. */
static void add_foot(struct widgets *widgets, SDL_FRect foot, size_t count, bool is_asking) {
    if (is_asking) {
        sheet_button(widgets, &foot, "Yes, discard", COMMAND(DO_DISCARD, {0, count}));
        sheet_button(widgets, &foot, "No", COMMAND(DO_ASK_TO_DISCARD, false))->on = true;
        struct widget *question = widgets_add(widgets, WIDGET_TEXT, foot);
        question->label = phrase("Lose all %zu for good?", count);
        question->color = COLOR_WAYPOINT;
        return;
    }
    sheet_button(widgets, &foot, "Later", COMMAND(DO_SHOW_SHEET, SHEET_NONE));
    const struct phrase all = phrase("Discard all %zu", count);
    foot.w = widgets_button_width(widgets, all.text);
    widgets_add_button(widgets, foot, all.text, COMMAND(DO_ASK_TO_DISCARD, true), NULL);
}

void offers_lay_out(struct ui *ui, const struct ui_state *state) {
    struct widgets *widgets = &ui->widgets;
    const struct recovery *recovery = state->recovery;
    const float height = column_measure(widgets, sheet_width(state->layout.window, LIST_WIDTH),
                                        add_offers, recovery);
    const float foot = fmaxf(24, widgets->sizes->button);
    SDL_FRect room = sheet_open(widgets, state->layout.window, xy(LIST_WIDTH, height + foot + 12),
                                "Unsaved work", true);
    add_foot(widgets, (SDL_FRect){room.x, room.y + room.h - foot, room.w, foot},
             recovery->offer_count, ui->asks_to_discard);
    room.h -= foot + 12;
    sheet_list(widgets, room, add_offers, recovery, &ui->sheet_scroll);
}

/* ---- The cards ---- */

static const float WIDEST_TEXT = 620;
static const float WIDEST_CAPTION = 940;
/* Over less water than this there is room for one notice, in the margin that framing leaves. */
static const float HEIGHT_FOR_SEVERAL = 560;

static const char INTRODUCTION[] =
    "Broadside turns a drawn path into a route, and sails it. The numbered points are its "
    "waypoints. Orange is the ship's left, and green its right. ";

struct stack {
    struct widgets *widgets;
    SDL_FRect room; /* what is left of it */
    bool captions_close;
};

/* The answers stand beside the text, so that the card is no taller for them. */
static struct widget *add_card(struct stack *stack, enum widget_kind kind, const char *text,
                               SDL_Color color, enum action close, const struct choice *answers,
                               size_t answer_count) {
    struct widgets *widgets = stack->widgets;
    const float side = widgets->sizes->button;
    float extra_width = close ? side + 2 : 0;
    for (size_t i = 0; i < answer_count; i++) {
        extra_width += widgets_button_width(widgets, answers[i].label) + 6;
    }
    const float width = fminf(stack->room.w - 2 * CARD_PADDING - extra_width,
                              kind == WIDGET_CAPTION ? WIDEST_CAPTION : WIDEST_TEXT);
    const vec2s size = widgets_card_size(widgets, width, text);
    const SDL_FRect card = {stack->room.x, stack->room.y, size.x + extra_width,
                            fmaxf(size.y, side + 4)};
    struct widget *added = widgets_add_card(widgets, kind, card, text, width, color);
    stack->room.y += card.h + 8;
    SDL_FRect box = {card.x + card.w - extra_width - 3, card.y + fminf((card.h - side) / 2, 6), 0,
                     side};
    for (size_t i = 0; i < answer_count; i++) {
        box.w = widgets_button_width(widgets, answers[i].label);
        widgets_add_button(widgets, box, answers[i].label, answers[i].command, NULL)->on = i == 0;
        box.x += box.w + 6;
    }
    box.w = side;
    if (close) {
        widgets_add_icon(widgets, box, ICON_CLOSE, (struct command){close}, NULL);
    }
    return added;
}

static void add_caption_text(struct stack *stack, const char *text, SDL_Color color) {
    add_card(stack, WIDGET_CAPTION, text, color,
             stack->captions_close ? DO_CLOSE_CAPTION : DO_NOTHING, NULL, 0);
}

static void add_caption(struct stack *stack, struct problem *caption,
                        const struct ui_state *state) {
    const struct origin *origin = &state->document->origin;
    const bool introduces = origin->is_linked &&
                            history_current(&state->document->history)->fingerprint == origin->safe;
    const char *start = introduces ? INTRODUCTION : state->in_browser ? "Broadside · " : "";
    if (origin->example == 0) {
        problem_set(caption, "%sDrag to draw a route · {Click|Tap} to fire%s", start,
                    stack->room.w < (state->in_browser ? 520.0f : 400.0f)
                        ? ""
                        : "{ at a target · H for help| · Pinch to zoom}");
    } else {
        problem_set(caption, "%s%s", introduces ? start : phrase("%d · ", origin->example).text,
                    EXAMPLES[origin->example - 1].caption);
    }
    *caption = worded(caption->text, state->by_finger);
    add_caption_text(stack, caption->text,
                     origin->example > 0 || introduces ? COLOR_TEXT : COLOR_MUTED);
}

static void add_verdict(struct stack *stack, struct problem *caption, const struct replay *replay,
                        bool has_keys) {
    const bool is_wrong = replay->report.wrong_rows > 0 && replay->report.frame.has_axes;
    problem_set(caption, "%s %s%s", replay->verdict.text, replay->caption.text,
                is_wrong && has_keys ? " N shows the next wrong row." : "");
    add_caption_text(stack, caption->text, COLOR_TEXT);
}

static void add_offer(struct stack *stack, struct problem *text, const struct recovery *recovery) {
    const size_t count = recovery_announced_count(recovery);
    if (count > 1) {
        problem_set(text, "Unsaved work on %zu scenes was kept.", count);
        add_card(stack, WIDGET_CARD, text->text, COLOR_TEXT, DO_POSTPONE,
                 &(struct choice){"Choose…", NULL, COMMAND_IS(DO_SHOW_SHEET, SHEET_OFFERS)}, 1);
        return;
    }
    const struct offer *offer = recovery->offers;
    const struct choice answers[] = {{"Restore", NULL, COMMAND_IS(DO_RESTORE, 0)},
                                     {"Discard", NULL, COMMAND_IS(DO_DISCARD, {0, 1})}};
    problem_set(text, "Unsaved work%s%s was kept from %s.",
                offer->origin.file.text[0] ? " on " : "", path_name(offer->origin.file.text),
                offer_time(offer).text);
    add_card(stack, WIDGET_CARD, text->text, COLOR_TEXT, DO_POSTPONE, answers, COUNT_OF(answers));
}

/* Names the hazard that is on show, and then leads on to the next; or else the one that is coming.
 * It stays for as long as there is one. */
static void add_hazard(struct stack *stack, struct problem *text, const struct ui_state *state) {
    const struct hazards *hazards = &state->planned->hazards;
    const struct moment *moment = state->moment;
    size_t named = coming_hazard(hazards, moment->seconds) % hazards->count;
    bool is_shown = false;
    for (size_t i = 0; i < hazards->count && hazard_tick(&hazards->items[i]) <= moment->tick; i++) {
        if (hazard_tick(&hazards->items[i]) == moment->tick &&
            hazards->items[i].unit == state->unit) {
            named = i;
            is_shown = hazards->count > 1;
        }
    }
    problem_set(text, "%s%s", hazard_words(&state->planned->scene, &hazards->items[named]).text,
                hazards->count > 1 ? phrase(" · %zu of %zu", named + 1, hazards->count).text : "");
    const struct choice answer = {is_shown ? "Next" : "Show", NULL,
                                  COMMAND_IS(DO_SHOW_HAZARD, (named + is_shown) % hazards->count)};
    struct widget *card =
        add_card(stack, WIDGET_CARD, text->text, COLOR_FAULT, DO_NOTHING, &answer, 1);
    card->command = answer.command;
}

void notices_lay_out(struct ui *ui, const struct ui_state *state) {
    struct notices *notices = &ui->notices;
    struct widgets *widgets = &ui->widgets;
    const SDL_FRect water = state->layout.water;
    if (state->water_only) {
        if (state->log) {
            add_verdict(&(struct stack){widgets, rect_inset(water, 12, 12)}, &notices->caption,
                        state->log->replay, false);
        }
        return;
    }
    const bool has_room = water.h + state->layout.plot.h >= HEIGHT_FOR_SEVERAL;
    const struct message *message = &notices->message;
    const bool has_message = message->line.text[0];
    const bool has_offer =
        recovery_announced_count(state->recovery) > 0 && !notices->offers_postponed;
    struct stack stack = {widgets, rect_inset(water, has_room ? 12 : 6, has_room ? 12 : 6),
                          !has_room || widgets->sizes->pitch > 0};
    const bool has_hazard = !state->log && state->planned->hazards.count > 0;
    const bool has_caption = (has_room || !(has_message || has_offer || has_hazard)) &&
                             notices->closed_caption != state->document->origin.id + 1;
    if (has_caption && state->log) {
        add_verdict(&stack, &notices->caption, state->log->replay, !state->by_finger);
    } else if (has_caption) {
        add_caption(&stack, &notices->caption, state);
    }
    if (has_hazard && (has_room || !(has_message || has_offer))) {
        add_hazard(&stack, &notices->hazard, state);
    }
    if (has_offer && (has_room || !has_message)) {
        add_offer(&stack, &notices->offer, state->recovery);
    }
    if (has_message) {
        notices->shown =
            message->is_worded ? worded(message->line.text, state->by_finger) : message->line;
        add_card(&stack, WIDGET_CARD, notices->shown.text,
                 message->is_error || message->is_refusal ? COLOR_FAULT : COLOR_TEXT,
                 DO_DISMISS_MESSAGE,
                 &(struct choice){"Undo", NULL, COMMAND_IS(DO_UNDO_TO, message->undo_to)},
                 message->offers_undo);
    }
}
