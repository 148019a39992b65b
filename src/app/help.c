#include "help.h"

#include "widgets.h"

enum { ROWS = 17 };

/* A row with no meaning is a heading. */
static const struct {
    const char *input, *meaning;
} COLUMNS[2][ROWS] = {{{"ON THE WATER"},
                       {"Drag", "draw a route"},
                       {"Click", "place or engage a target"},
                       {"Drag a marker", "move it"},
                       {"Alt+drag a marker", "raise or lower it"},
                       {"Right click, Delete", "remove a marker"},
                       {"Shift+click", "add a waypoint or control"},
                       {"Esc", "cancel the drag, or hold fire"},
                       {"T", "engage the next target"},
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
                       {"M", "stroke, waypoints or Bézier"},
                       {"1 to 9", "example scenes"},
                       {"TIME"},
                       {"Space", "pause"},
                       {", and .", "one tick back or on"},
                       {"R", "restart"},
                       {"FILES"},
                       {"Ctrl+Z", "undo"},
                       {"Ctrl+Y", "redo; also Ctrl+Shift+Z"},
                       {"Ctrl+S", "save the scene"},
                       {"Ctrl+E", "export the trace"},
                       {"F12", "save a screenshot"},
                       {"Drop a file", "open it"},
                       {"Ctrl+Q", "quit"}}};

void help_draw(struct canvas *canvas, vec2s window) {
    static const float INPUT_WIDTHS[] = {124, 80};
    static const float MEANING_WIDTH = 188;
    const float row_height = glm_clamp(floorf((window.y - 70) / ROWS), 16, 24);
    const vec2s size = xy(628, ROWS * row_height + 56);
    const SDL_FRect card = {roundf(fmaxf(window.x - size.x, 0) / 2),
                            roundf(fmaxf(window.y - size.y, 0) / 2), size.x, size.y};
    canvas_rect(canvas, (SDL_FRect){0, 0, window.x, window.y}, faded(COLOR_SHADOW, 0.6f));
    widget_draw_card(canvas, card, COLOR_RULE);
    text_draw(canvas, (SDL_FRect){card.x + 20, card.y + 12, 300, 26}, ALIGN_LEFT, TEXT_TITLE,
              COLOR_TEXT, "Controls");
    float x = card.x + 20;
    for (int column = 0; column < 2; column++) {
        for (int row = 0; row < ROWS; row++) {
            const char *meaning = COLUMNS[column][row].meaning;
            const SDL_FRect box = {x,
                                   card.y + 42 + row_height * (float)row + (meaning ? 0.0f : 2.0f),
                                   INPUT_WIDTHS[column], row_height};
            text_draw(canvas, box, ALIGN_LEFT, meaning ? TEXT_BODY : TEXT_SMALL,
                      meaning ? COLOR_TEXT : COLOR_ROUTE, COLUMNS[column][row].input);
            text_draw(canvas, (SDL_FRect){x + box.w, box.y, MEANING_WIDTH, box.h}, ALIGN_LEFT,
                      TEXT_BODY, COLOR_MUTED, meaning ? meaning : "");
        }
        x += INPUT_WIDTHS[column] + MEANING_WIDTH + 12;
    }
}
