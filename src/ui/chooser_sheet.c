#include "chooser_sheet.h"

#include "sheet.h"

#include <string.h>

static const float ROW_HEIGHT = 24;
static const vec2s ROOM = {{520, 410}};
static const float DOWNLOAD_WIDTH = 420;
static const char *const TITLES[] = {"Open a scene, a route or a log", "Save the scene as",
                                     "Export as"};

static float control_height(const struct widgets *widgets, float for_mouse) {
    return fmaxf(for_mouse, widgets->sizes->button);
}

/* Takes a row off the bottom of `room`. */
static SDL_FRect take_last_row(SDL_FRect *room, float height) {
    room->h -= height + 8;
    return (SDL_FRect){room->x, room->y + room->h + 8, room->w, height};
}

/* The end of a path says more than its start. */
static struct phrase ending_that_fits(struct atlas *atlas, const char *text, float width) {
    const char *rest = text;
    while (*rest && (strlen(rest) > sizeof(struct phrase) - 8 || (*rest & 0xc0) == 0x80 ||
                     text_width(atlas, TEXT_BODY, rest) > width - 14)) {
        rest++;
    }
    return phrase("%s%s", rest > text ? "…" : "", rest);
}

static void add_entries(struct column *column, const void *subject) {
    const struct chooser *chooser = subject;
    for (size_t i = 0; i < chooser->entry_count; i++) {
        const SDL_FRect box = column_row(column, ROW_HEIGHT, 0);
        if (box.h > 0) {
            struct widget *row = widgets_add(column->widgets, WIDGET_ROW, box);
            SDL_utf8strlcpy(row->label.text, chooser->entries[i].name, sizeof row->label.text);
            row->icon = chooser->entries[i].is_folder ? ICON_FOLDER : ICON_NONE;
            row->on = i == chooser->picked;
            row->command = COMMAND(DO_PICK_ENTRY, {i});
        }
    }
    if (chooser->entry_count == 0) {
        column_add(column, WIDGET_READOUT, ROW_HEIGHT, "  No such files here.", phrase("%s", ""),
                   NULL);
    }
}

enum { FORMS_IN_A_ROW = 3 };

static size_t form_rows(const struct chooser *chooser) {
    return chooser->purpose == PURPOSE_EXPORT
               ? (chooser->form_count + FORMS_IN_A_ROW - 1) / FORMS_IN_A_ROW
               : 0;
}

static void add_forms(struct widgets *widgets, SDL_FRect row, const struct chooser *chooser,
                      size_t first) {
    const size_t count = SDL_min(chooser->form_count - first, FORMS_IN_A_ROW);
    struct choice choices[FORMS_IN_A_ROW];
    for (size_t i = 0; i < count; i++) {
        choices[i] = (struct choice){chooser->forms[first + i].label, NULL,
                                     COMMAND(DO_PICK_FORM, first + i)};
    }
    column_choices(&(struct column){widgets, row, .spill = ROW_GAP}, choices, (int)count,
                   1U << chooser->form >> first);
}

static float complaint_height(const struct widgets *widgets, float width,
                              const struct chooser *chooser) {
    return widgets_card_size(widgets, width - 2 * CARD_PADDING, chooser->complaint.text).y;
}

static void add_foot(struct widgets *widgets, SDL_FRect *room, const struct chooser *chooser) {
    static const char *const VERBS[] = {"Open", "Save", "Export"};
    const char *verb = chooser->is_download ? "Download" : VERBS[chooser->purpose];
    SDL_FRect row = take_last_row(room, control_height(widgets, 26));
    sheet_button(widgets, &row, chooser->is_asking ? "Replace it" : verb,
                 (struct command){DO_ACCEPT})
        ->on = true;
    sheet_button(widgets, &row, chooser->is_asking ? "Keep it" : "Cancel",
                 (struct command){DO_ESCAPE});
    if (chooser->complaint.text[0]) {
        row = take_last_row(room, complaint_height(widgets, room->w, chooser));
        struct widget *card = widgets_add(widgets, WIDGET_CAPTION, row);
        card->paragraph = chooser->complaint.text;
        card->extent = row.w - 2 * CARD_PADDING;
        card->color = chooser->is_asking ? COLOR_WAYPOINT : COLOR_FAULT;
    }
    for (size_t i = form_rows(chooser); i > 0; i--) {
        add_forms(widgets, take_last_row(room, control_height(widgets, 22)), chooser,
                  (i - 1) * FORMS_IN_A_ROW);
    }
    row = take_last_row(room, control_height(widgets, 26));
    widgets_add(widgets, WIDGET_READOUT, (SDL_FRect){row.x, row.y, 48, row.h})->label =
        phrase("Name");
    widgets_add(widgets, WIDGET_FIELD, (SDL_FRect){row.x + 48, row.y, row.w - 48, row.h})->typed =
        &chooser->name;
}

/* The foot alone. */
static void lay_out_download(struct widgets *widgets, SDL_FRect window,
                             const struct chooser *chooser) {
    const float width = sheet_width(window, DOWNLOAD_WIDTH);
    const float height =
        2 * (control_height(widgets, 26) + 8) +
        (float)form_rows(chooser) * (control_height(widgets, 22) + 8) +
        (chooser->complaint.text[0] ? complaint_height(widgets, width, chooser) + 8 : 0);
    SDL_FRect room =
        sheet_open(widgets, window, xy(width, height), TITLES[chooser->purpose], false);
    add_foot(widgets, &room, chooser);
}

void chooser_lay_out(struct widgets *widgets, SDL_FRect window, const struct chooser *chooser,
                     float *scroll, bool follows_pick) {
    if (chooser->is_download) {
        lay_out_download(widgets, window, chooser);
        return;
    }
    SDL_FRect room = sheet_open(widgets, window, ROOM, TITLES[chooser->purpose], false);
    const float top_row = control_height(widgets, 24);
    const float pitch = widgets_span(widgets, ROW_HEIGHT);
    widgets_add_button(widgets, (SDL_FRect){room.x, room.y, widgets_span(widgets, 40), top_row},
                       "Up", (struct command){DO_LEAVE_FOLDER}, NULL);
    const SDL_FRect place = {room.x + 48, room.y, room.w - 48, top_row};
    widgets_add(widgets, WIDGET_READOUT, place)->label =
        ending_that_fits(widgets->atlas, chooser->folder.text, place.w);
    room = (SDL_FRect){room.x, room.y + top_row + 8, room.w, room.h - top_row - 8};
    add_foot(widgets, &room, chooser);

    widgets_add(widgets, WIDGET_SURFACE, room)->color = COLOR_LABEL;
    room.h = floorf(room.h / pitch) * pitch;
    if (follows_pick && chooser->picked < chooser->entry_count) {
        const float top = (float)chooser->picked * pitch;
        *scroll = fminf(fmaxf(*scroll, top + pitch - room.h), top);
    }
    *scroll = roundf(*scroll / pitch) * pitch;
    sheet_list(widgets, room, add_entries, chooser, scroll);
}
