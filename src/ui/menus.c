#include "ui_state.h"

#include "examples.h"
#include "scene_open.h"
#include "system.h"

#include <string.h>

/* ---- The header ---- */

static const float MARGIN = 10;
static const float ICON_SIZE = 24;

/* Adds a flat button to the right of `box`, and returns its own box. */
static SDL_FRect add_word(struct widgets *widgets, SDL_FRect box, const char *label,
                          struct command command, const char *tip) {
    box = (SDL_FRect){box.x + box.w, box.y,
                      widgets_span(widgets, widgets_button_width(widgets, label) - 6), box.h};
    struct widget *word = widgets_add_icon(widgets, box, ICON_NONE, command, tip);
    word->label = phrase("%s", label);
    word->on = true;
    return box;
}

void header_lay_out(struct widgets *widgets, const struct ui_state *state) {
    const struct layout *layout = &state->layout;
    const SDL_FRect panel = layout->panel;
    const struct history *history = &state->document->history;
    widgets_add(widgets, WIDGET_SURFACE, (SDL_FRect){panel.x, panel.y, panel.w, HEADER_HEIGHT - 2})
        ->color = COLOR_PANEL;
    widgets_add(widgets, WIDGET_SURFACE,
                layout->is_stacked ? (SDL_FRect){panel.x, panel.y, panel.w, 1}
                                   : (SDL_FRect){panel.x, panel.y, 1, panel.h})
        ->color = COLOR_RULE;

    SDL_FRect box =
        widgets_button_box(widgets, (SDL_FRect){panel.x + MARGIN - 1, panel.y + 9, 0, 26});
    box = add_word(widgets, box, "File", COMMAND(DO_SHOW_SHEET, SHEET_FILE_MENU),
                   state->in_browser ? "New, open, save, export, and copy a link."
                                     : "New, open, save and export.");
    box = add_word(widgets, box, "Examples", COMMAND(DO_SHOW_SHEET, SHEET_EXAMPLES),
                   "Scenes that each show one thing. Keys: 1 to 9, and 0 for this list.");
    box = add_word(widgets, box, "Help", COMMAND(DO_SHOW_SHEET, SHEET_HELP),
                   "Every {key and |}gesture. Key: H or F1");
    if (layout->is_stacked) {
        add_word(widgets, box, panel.h > HEADER_HEIGHT ? "Hide" : "Settings",
                 (struct command){DO_TOGGLE_PANEL}, "Show or hide the controls.");
    }
    const float width = widgets_span(widgets, ICON_SIZE + 4);
    box = (SDL_FRect){panel.x + panel.w - MARGIN - width, box.y, width, box.h};
    widgets_add_icon(widgets, box, ICON_REDO, COMMAND(DO_UNDO, WAY_ON),
                     "Redo. Key: Ctrl+Shift+Z or Ctrl+Y")
        ->dim = !history_can_step(history, 1);
    box.x -= width;
    widgets_add_icon(widgets, box, ICON_UNDO, COMMAND(DO_UNDO, WAY_BACK), "Undo. Key: Ctrl+Z")
        ->dim = !history_can_step(history, -1);
}

/* ---- The help ---- */

enum { ROWS = 28 };

static const float HALF_WIDTH = 336;
static const float INPUT_WIDTH = 138;

/* A row with no meaning is a heading. */
static const struct entry {
    const char *input, *meaning;
} HALVES[2][ROWS] = {{{"ON THE WATER"},
                      {"Drag", "draw a route, or a ring"},
                      {"Drag from a ship", "give an order under way"},
                      {"Click", "place or engage a target"},
                      {"Shift+drag a target", "draw its route"},
                      {"Drag a marker", "move it"},
                      {"Drag a handle", "reshape; with Ctrl, alone"},
                      {"Alt+drag a marker", "raise or lower it"},
                      {"Right click, Delete", "remove what is there"},
                      {"Shift+click", "add a waypoint or control"},
                      {"Esc", "cancel, close, or hold fire"},
                      {"T", "engage the next target"},
                      {"L", "no lead, linear or exact"},
                      {"I, then drag", "draw an island"},
                      {"C", "compare with the shortcuts"},
                      {"H or F1", "this help"},
                      {"ORDERS"},
                      {"G, then click", "go there"},
                      {"Shift+drag a ship", "queue a route; also Q"},
                      {"S; W", "stop; wait or go on"},
                      {"− and +", "slower or faster from now"},
                      {"X", "sink"},
                      {"A SQUADRON"},
                      {"A", "add a ship, in line astern"},
                      {"Shift+click a ship", "select several; Ctrl+A, all"},
                      {"J; Shift+J", "rejoin; follow another ship"},
                      {"O", "leave the line"}},
                     {{"ROUTE"},
                      {"[ and ]", "fewer or more waypoints"},
                      {"F", "chain or fit"},
                      {"M", "the next mode"},
                      {"1 to 9, and 0", "an example, and the list"},
                      {"TIME"},
                      {"Space", "pause"},
                      {", and .", "one tick back or on"},
                      {"R", "restart"},
                      {"Click a diamond", "select that order"},
                      {"N and Shift+N", "a log's next or last wrong row"},
                      {"CAMERA"},
                      {"Wheel", "zoom"},
                      {"Right drag", "pan"},
                      {"Shift+right drag", "orbit; also the arrow keys"},
                      {"Home", "frame the scene"},
                      {"V", "top, tilted or chase view"},
                      {"FILES"},
                      {"Ctrl+Z; Ctrl+Y", "undo; redo"},
                      {"Ctrl+N", "a new scene"},
                      {"Ctrl+O", "open; or drop a file"},
                      {"Ctrl+S", "save"},
                      {"Ctrl+Shift+S", "save as"},
                      {"Ctrl+E", "export the trace"},
                      {"Ctrl+Shift+E", "export for an engine"},
                      {"F12", "save a screenshot"},
                      {"Ctrl+Q", "quit"}}};

static const struct entry FOR_FINGERS[2][ROWS] = {
    {{"ON THE WATER"},
     {"Drag", "draw a route, or a ring"},
     {"Drag from a ship", "give an order under way"},
     {"Tap", "place or engage a target"},
     {"Tap a ship", "its orders; more ships; islands"},
     {"Drag a marker", "move it"},
     {"Drag a handle", "reshape the route"},
     {"Two fingers", "pan and zoom"},
     {"Three fingers", "orbit, unless seen from the top"}},
    {{"BUTTONS"},
     {"The four corners", "frame the scene"},
     {"Remove", "what was tapped"},
     {"›", "more buttons"},
     {"Go to; Queue", "then tap or draw"},
     {"Select", "then tap ships, and draw"},
     {"Draw its route", "then drag from the target"},
     {"Add a point", "then tap; not in Stroke mode"},
     {"IN THE SETTINGS"},
     {"Tap a heading", "unfold its rarer settings"},
     {"Tap a number", "type another"},
     {"Reset", "the slider that was last set"},
     {"Hold a control", "see what it does"}}};

/* Whether a browser keeps the key of that name, such as "Ctrl+N", from its pages. */
static bool browser_keeps(const char *key) {
    return strcmp(key, "Ctrl+N") == 0 || strcmp(key, "Ctrl+Q") == 0 || strcmp(key, "F12") == 0;
}

/* Copies the rows that apply. */
static void gather(const struct ui_state *state, int half, struct entry rows[ROWS]) {
    const struct entry *all = state->by_finger ? FOR_FINGERS[half] : HALVES[half];
    for (int i = 0; i < ROWS && all[i].input; i++) {
        if (!(state->in_browser && browser_keeps(all[i].input))) {
            *rows++ = all[i];
        }
    }
}

static void add_entry(struct widgets *widgets, SDL_FRect box, const struct entry *entry) {
    if (!entry->input) {
        return;
    }
    widgets_add(widgets, entry->meaning ? WIDGET_TEXT : WIDGET_HEADING,
                (SDL_FRect){box.x, box.y, INPUT_WIDTH, box.h})
        ->label = phrase("%s", entry->input);
    if (entry->meaning) {
        widgets_add(widgets, WIDGET_READOUT,
                    (SDL_FRect){box.x + INPUT_WIDTH, box.y, HALF_WIDTH - INPUT_WIDTH, box.h})
            ->label = phrase("%s", entry->meaning);
    }
}

/* The halves stand side by side if there is room. */
static void add_entries(struct column *column, const void *subject) {
    static const struct choice DOCUMENTS[] = {
        {"Manual", NULL, COMMAND_IS(DO_SHOW_DOCUMENT, PAGE_MANUAL)},
        {"Notices", NULL, COMMAND_IS(DO_SHOW_DOCUMENT, PAGE_NOTICES)}};
    const struct ui_state *state = subject;
    struct entry halves[2][ROWS] = {0};
    if (state->in_browser) {
        column_choices(column, DOCUMENTS, COUNT_OF(DOCUMENTS), 0);
        column->height += 6;
    }
    column_choices(column,
                   &(struct choice){"Check your own game: what its log must hold", NULL,
                                    COMMAND(DO_SHOW_SHEET, SHEET_LOG_HELP)},
                   1, 0);
    column->height += 6;
    gather(subject, 0, halves[0]);
    gather(subject, 1, halves[1]);
    const bool are_beside = column->view.w >= 2 * HALF_WIDTH;
    for (int half = 0; half < (are_beside ? 1 : 2); half++) {
        for (int i = 0; i < ROWS && (halves[half][i].input || (are_beside && halves[1][i].input));
             i++) {
            SDL_FRect row = column_line(column, 22, 0);
            add_entry(column->widgets, row, &halves[half][i]);
            if (are_beside) {
                row.x += HALF_WIDTH;
                add_entry(column->widgets, row, &halves[1][i]);
            }
        }
    }
}

void help_lay_out(struct widgets *widgets, const struct ui_state *state, float *scroll) {
    const SDL_FRect window = state->layout.window;
    const float width = window.w >= 2 * HALF_WIDTH + 48 ? 2 * HALF_WIDTH : HALF_WIDTH;
    const vec2s room = xy(width, column_measure(widgets, width, add_entries, state));
    sheet_list(widgets, sheet_open(widgets, window, room, "Controls", true), add_entries, state,
               scroll);
}

/* ---- The menus ---- */

static const float WIDTH = 260;
static const float PADDING = 6;
static const float ITEM_HEIGHT = 28;

static struct widget *add_item(struct column *column, const struct ui_state *state,
                               const char *label, const char *key, struct command command) {
    const bool has_key = !state->by_finger && !(state->in_browser && browser_keeps(key));
    struct widget *item =
        column_add(column, WIDGET_ROW, ITEM_HEIGHT, label, phrase("%s", has_key ? key : ""), NULL);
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
    if (state->log || (origin->is_foreign && kind_of_file(origin->file.text) != OPENED_SCENE)) {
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

/* It hangs from the header, or stands on it where that is at the bottom. In a low, wide window it
 * has two columns, if those show all of it. */
void menu_lay_out(struct widgets *widgets, const struct ui_state *state, enum sheet menu,
                  float *scroll) {
    column_filler *fill = menu == SHEET_FILE_MENU ? add_file_items : add_examples;
    const struct layout *layout = &state->layout;
    const float room = layout->is_stacked ? layout->panel.y : layout->window.h - HEADER_HEIGHT;
    const float whole = column_measure(widgets, WIDTH, fill, state);
    const float pitch = widgets_span(widgets, ITEM_HEIGHT);
    const float half = ceilf(whole / pitch / 2) * pitch;
    const bool is_split = whole + 3 * PADDING > room && half + 3 * PADDING <= room &&
                          layout->window.w >= 2 * WIDTH + 4 * PADDING;
    const float width = (is_split ? 2 * WIDTH : WIDTH) + 2 * PADDING;
    const float height = fminf((is_split ? half : whole) + 2 * PADDING, room - PADDING);
    const SDL_FRect card = {fminf(layout->panel.x + 8, layout->window.w - width - PADDING),
                            layout->is_stacked ? layout->panel.y - height : HEADER_HEIGHT - 4,
                            width, height};
    struct widget *outside = widgets_add(widgets, WIDGET_SURFACE, layout->window);
    outside->color.a = 0;
    outside->command.action = DO_ESCAPE;
    widgets_add(widgets, WIDGET_CARD, card);
    if (is_split) {
        const SDL_FRect left = {card.x + PADDING, card.y + PADDING, WIDTH, half};
        fill(&(struct column){widgets, left}, state);
        fill(&(struct column){widgets, {left.x + WIDTH, left.y, WIDTH, half}, .scroll = half},
             state);
    } else {
        sheet_list(widgets, rect_inset(card, PADDING, PADDING), fill, state, scroll);
    }
}
