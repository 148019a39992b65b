#include "log_help.h"

#include "sheet.h"

static const float WIDTH = 460;

static void add_line(struct column *column, enum widget_kind kind, const char *label,
                     const char *value) {
    column->height += kind == WIDGET_HEADING ? 6 : 0;
    struct widget *line = widgets_add(column->widgets, kind, column_line(column, 21, 0));
    line->label = phrase("%s", label);
    line->value = phrase("%s", value);
}

static void add_help(struct column *column, const void *subject) {
    static const char *const COLUMNS[][2] = {
        {"Position", "x, z; or x, y in 2D"},
        {"Heading", "hx, hz; or yaw; or qx, qy, qz, qw"},
        {"Target's position", "tx, tz"},
        {"The game's answer", "side (left, right); or is_left"},
        {"If you have them", "time, ship_id, target_id"}};
    static const char *const SAMPLE[] = {"# axes: unity", "time,x,z,hx,hz,tx,tz,side",
                                         "0.00,12.50,3.00,0.00,1.00,40.00,9.00,right"};
    (void)subject;
    column_paragraph(column, "Have your game write one row each frame, as CSV or JSON Lines. Then "
                             "open the file here, to see whether its left and right are correct.");
    add_line(column, WIDGET_HEADING, "A ROW MUST HOLD", "");
    for (size_t i = 0; i < COUNT_OF(COLUMNS); i++) {
        add_line(column, WIDGET_READOUT, COLUMNS[i][0], COLUMNS[i][1]);
    }
    add_line(column, WIDGET_HEADING, "FOR EXAMPLE", "");
    for (size_t i = 0; i < COUNT_OF(SAMPLE); i++) {
        add_line(column, WIDGET_TEXT, SAMPLE[i], "");
    }
    column->height += 8;
    column_paragraph(column, "The axes are unity, unity2d, godot, screen or unreal. Without that "
                             "line, or with other names for the columns, you are asked.");
    column_paragraph(column,
                     "Log two decimals or more. Turn through every heading, pass the target "
                     "on both sides, and go round the world's origin.");
}

void log_help_lay_out(struct widgets *widgets, SDL_FRect window, float *scroll) {
    const float width = sheet_width(window, WIDTH);
    const vec2s room = xy(width, column_measure(widgets, width, add_help, NULL));
    sheet_list(widgets, sheet_open(widgets, window, room, "Check your own game", true), add_help,
               NULL, scroll);
}
