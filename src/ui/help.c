#include "help.h"

#include "command.h"
#include "sheet.h"
#include "system.h"

#include <string.h>

enum { ROWS = 25 };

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
                      {"Right click, Delete", "remove a marker or an order"},
                      {"Shift+click", "add a waypoint or control"},
                      {"Esc", "cancel the drag, or hold fire"},
                      {"T", "engage the next target"},
                      {"L", "no lead, linear or exact"},
                      {"S", "stop the ship"},
                      {"A", "add a ship, in line astern"},
                      {"I, then drag", "draw an island"},
                      {"CAMERA"},
                      {"Wheel", "zoom"},
                      {"Right drag", "pan"},
                      {"Shift+right drag", "orbit; also the arrow keys"},
                      {"Home", "frame the scene"},
                      {"V", "top, tilted or chase view"},
                      {"C", "compare with the shortcuts"},
                      {"H or F1", "this help"}},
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
                      {"FILES"},
                      {"Ctrl+Z", "undo"},
                      {"Ctrl+Y", "redo; also Ctrl+Shift+Z"},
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
     {"Tap a ship", "stop it; add ships or islands"},
     {"Drag a marker", "move it"},
     {"Drag a handle", "reshape the route"},
     {"Two fingers", "pan and zoom"},
     {"Three fingers", "orbit, unless seen from the top"}},
    {{"BUTTONS"},
     {"The four corners", "frame the scene"},
     {"Remove", "what was tapped"},
     {"Draw its route", "then drag from the target"},
     {"Add a point", "then tap; not in Stroke mode"},
     {"IN THE SETTINGS"},
     {"Tap a heading", "unfold its rarer settings"},
     {"Tap a number", "type another"},
     {"Reset", "the slider that was last set"},
     {"Hold a control", "see what it does"}}};

bool browser_keeps(const char *key) {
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
