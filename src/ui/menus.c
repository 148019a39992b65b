#include "menus.h"

#include "command.h"
#include "examples.h"
#include "help.h"
#include "scene_open.h"
#include "sheet.h"

static const float WIDTH = 260;
static const float PADDING = 6;

static struct widget *add_item(struct column *column, const struct ui_state *state,
                               const char *label, const char *key, struct command command) {
    const bool has_key = !state->by_finger && !(state->in_browser && browser_keeps(key));
    struct widget *item =
        column_add(column, WIDGET_ROW, 28, label, phrase("%s", has_key ? key : ""), NULL);
    item->command = command;
    return item;
}

static void add_file_items(struct column *column, const void *subject) {
    static const struct {
        const char *label, *key;
        struct command command;
    } ITEMS[] = {{"New", "Ctrl+N", {DO_NEW}},
                 {"Open…", "Ctrl+O", COMMAND_IS(DO_CHOOSE_FILE, PURPOSE_OPEN)},
                 {"Save", "Ctrl+S", {DO_SAVE}},
                 {"Save as…", "Ctrl+Shift+S", COMMAND_IS(DO_CHOOSE_FILE, PURPOSE_SAVE)},
                 {"Export as…", "Ctrl+Shift+E", COMMAND_IS(DO_CHOOSE_FILE, PURPOSE_EXPORT)},
                 {"Export the trace", "Ctrl+E", {DO_EXPORT_TRACE}},
                 {"Screenshot", "F12", {DO_SCREENSHOT}}};
    const struct ui_state *state = subject;
    for (size_t i = 0; i < COUNT_OF(ITEMS); i++) {
        add_item(column, state, ITEMS[i].label, ITEMS[i].key, ITEMS[i].command);
    }
    const struct origin *origin = &state->document->origin;
    if (ui_state_replay(state) ||
        (origin->is_foreign && kind_of_file(origin->file.text) != OPENED_SCENE)) {
        add_item(column, state, "How it is read…", "", (struct command){DO_ASK_HOW_TO_READ});
    }
    if (state->in_browser) {
        add_item(column, state, "Copy link", "", (struct command){DO_COPY_LINK});
    }
    if (state->recovery->offer_count > 0) {
        add_item(column, state, "Unsaved work…", "", COMMAND(DO_SHOW_SHEET, SHEET_OFFERS));
    }
}

static void add_examples(struct column *column, const void *subject) {
    const struct ui_state *state = subject;
    for (int number = 1; number <= EXAMPLE_COUNT; number++) {
        add_item(column, state, EXAMPLES[number - 1].title,
                 number <= 9 ? phrase("%d", number).text : "", COMMAND(DO_OPEN_EXAMPLE, number))
            ->on = number == state->document->origin.example;
    }
}

/* It hangs from the header, or stands on it where that is at the bottom. */
static void lay_out(struct widgets *widgets, const struct ui_state *state, column_filler *fill,
                    float *scroll) {
    const struct layout *layout = &state->layout;
    const float room = layout->is_stacked ? layout->panel.y : layout->window.h - HEADER_HEIGHT;
    const float height =
        fminf(column_measure(widgets, WIDTH, fill, state) + 2 * PADDING, room - PADDING);
    const SDL_FRect card = {layout->panel.x + 8,
                            layout->is_stacked ? layout->panel.y - height : HEADER_HEIGHT - 4,
                            WIDTH + 2 * PADDING, height};
    struct widget *outside = widgets_add(widgets, WIDGET_SURFACE, layout->window);
    outside->color.a = 0;
    outside->command.action = DO_ESCAPE;
    widgets_add(widgets, WIDGET_CARD, card);
    sheet_list(widgets, rect_inset(card, PADDING, PADDING), fill, state, scroll);
}

void file_menu_lay_out(struct widgets *widgets, const struct ui_state *state, float *scroll) {
    lay_out(widgets, state, add_file_items, scroll);
}

void examples_menu_lay_out(struct widgets *widgets, const struct ui_state *state, float *scroll) {
    lay_out(widgets, state, add_examples, scroll);
}
