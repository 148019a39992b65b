#include "chooser.h"

#include "arrays.h"
#include "files.h"
#include "replacing.h"

#include <stdlib.h>
#include <string.h>

static void forget_entries(struct chooser *chooser) {
    for (size_t i = 0; i < chooser->entry_count; i++) {
        SDL_free(chooser->entries[i].name);
    }
    chooser->entry_count = 0;
}

void chooser_free(struct chooser *chooser) {
    forget_entries(chooser);
    free(chooser->entries);
    *chooser = (struct chooser){0};
}

/* form_count for none. */
static size_t form_of(const struct chooser *chooser, const char *name) {
    size_t form = 0;
    while (form < chooser->form_count &&
           !path_has_extension(name, chooser->forms[form].extension)) {
        form++;
    }
    return form;
}

static void add_entry(const struct folder_entry *entry, void *context) {
    struct chooser *chooser = context;
    const size_t form = form_of(chooser, entry->name);
    const bool suits =
        chooser->purpose == PURPOSE_OPEN ? form < chooser->form_count : form == chooser->form;
    if (entry->name[0] == '.' || !(entry->is_folder || suits) ||
        !RESERVE(chooser->entries, chooser->entry_capacity, chooser->entry_count + 1)) {
        return;
    }
    char *name = SDL_strdup(entry->name);
    if (name) {
        chooser->entries[chooser->entry_count++] = (struct chooser_entry){name, entry->is_folder};
    }
}

static int in_list_order(const void *first, const void *second) {
    const struct chooser_entry *a = first;
    const struct chooser_entry *b = second;
    return a->is_folder != b->is_folder ? b->is_folder - a->is_folder
                                        : SDL_strcasecmp(a->name, b->name);
}

void chooser_note_typing(struct chooser *chooser) {
    chooser->picked = chooser->entry_count;
    chooser->complaint.text[0] = '\0';
    chooser->is_asking = false;
}

static void enter(struct chooser *chooser, const char *folder) {
    struct problem problem;
    chooser->folder = path_absolute(folder);
    forget_entries(chooser);
    const bool listed =
        chooser->is_download || folder_list(chooser->folder.text, add_entry, chooser, &problem);
    if (chooser->entry_count > 0) {
        qsort(chooser->entries, chooser->entry_count, sizeof *chooser->entries, in_list_order);
    }
    chooser_note_typing(chooser);
    if (!listed) {
        problem_set(&chooser->complaint, "Cannot list this folder: %s", problem.text);
    }
}

void chooser_begin(struct chooser *chooser, enum purpose purpose, const struct file_form *forms,
                   size_t form_count, const char *suggestion) {
    chooser->purpose = purpose;
    chooser->form_count = SDL_min(form_count, MAX_FORMS);
    memcpy(chooser->forms, forms, chooser->form_count * sizeof *forms);
    chooser->form = 0;
    struct path name = {0};
    if (purpose != PURPOSE_OPEN) {
        path_set(&name, "%s.%s", path_name(suggestion), forms[0].extension);
    }
    text_box_set(&chooser->name, name.text);
    enter(chooser, path_parent(path_absolute(suggestion).text).text);
}

void chooser_leave_folder(struct chooser *chooser) {
    enter(chooser, path_parent(chooser->folder.text).text);
}

void chooser_pick(struct chooser *chooser, size_t entry) {
    chooser_note_typing(chooser);
    if (entry < chooser->entry_count) {
        chooser->picked = entry;
        if (!chooser->entries[entry].is_folder) {
            text_box_set(&chooser->name, chooser->entries[entry].name);
        }
    }
}

void chooser_step(struct chooser *chooser, int way) {
    const size_t count = chooser->entry_count;
    const size_t picked = chooser->picked;
    if (count > 0) {
        chooser_pick(chooser, way > 0 ? (picked + 1 < count ? picked + 1 : 0)
                                      : (picked > 0 ? picked : count) - 1);
    }
}

void chooser_set_form(struct chooser *chooser, size_t form) {
    const char *name = chooser->name.text;
    const bool has_form = form_of(chooser, name) < chooser->form_count;
    const size_t stem = has_form ? (size_t)(strrchr(name, '.') - name) : strlen(name);
    chooser->form = form % chooser->form_count;
    struct path renamed;
    path_set(&renamed, "%.*s.%s", (int)stem, name, chooser->forms[chooser->form].extension);
    text_box_set(&chooser->name, stem > 0 ? renamed.text : "");
    enter(chooser, chooser->folder.text);
}

static bool may_write(struct chooser *chooser, const char *spared, struct path *file) {
    const bool fits = form_of(chooser, file->text) < chooser->form_count ||
                      path_set(file, "%s.%s", ((struct path[]){*file})->text,
                               chooser->forms[chooser->form].extension);
    const char *name = path_name(file->text);
    if (!fits) {
        return FAIL(&chooser->complaint, "That name is too long.");
    }
    if (chooser->is_download) {
        return true;
    }
    if (spared[0] && files_are_one(spared, file->text)) {
        return FAIL(&chooser->complaint, "%s is the open file, and would lose what it holds.",
                    name);
    }
    chooser->is_asking = !chooser->is_asking && file_exists(file->text);
    const char *work = chooser->is_asking ? work_in_file(file->text) : NULL;
    return !chooser->is_asking || FAIL(&chooser->complaint, "%s is there already%s%s.", name,
                                       work ? ". It is " : "", work ? work : "");
}

bool chooser_accept(struct chooser *chooser, const char *spared, struct path *file) {
    const bool on_folder =
        chooser->picked < chooser->entry_count && chooser->entries[chooser->picked].is_folder;
    const char *name = on_folder ? chooser->entries[chooser->picked].name : chooser->name.text;
    if (!name[0]) {
        return FAIL(&chooser->complaint, "%s a name.",
                    chooser->is_download ? "Type" : "Pick a file, or type");
    }
    if (chooser->is_download && path_name(name) != name) {
        return FAIL(&chooser->complaint, "Type a name alone. The browser chooses the folder.");
    }
    if (!path_join(file, chooser->folder.text, name)) {
        return FAIL(&chooser->complaint, "That name is too long.");
    }
    if (!chooser->is_download && file_is_folder(file->text)) {
        if (!on_folder) {
            text_box_set(&chooser->name, "");
        }
        enter(chooser, file->text);
        return false;
    }
    return chooser->purpose == PURPOSE_OPEN || may_write(chooser, spared, file);
}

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
        widgets_add_card(widgets, WIDGET_CAPTION, row, chooser->complaint.text,
                         row.w - 2 * CARD_PADDING,
                         chooser->is_asking ? COLOR_WAYPOINT : COLOR_FAULT);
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

/* The exported programs need these, and a user of the site has no other copy. */
static void add_keel(struct widgets *widgets, SDL_FRect row) {
    static const struct choice FILES[] = {
        {"keel.h", NULL, COMMAND_IS(DO_SHOW_DOCUMENT, PAGE_KEEL_H)},
        {"keel.c", NULL, COMMAND_IS(DO_SHOW_DOCUMENT, PAGE_KEEL_C)},
        {"Keel.cs", NULL, COMMAND_IS(DO_SHOW_DOCUMENT, PAGE_KEEL_CS)}};
    const float lead = text_width(widgets->atlas, TEXT_BODY, "Get the library") + 12;
    widgets_add(widgets, WIDGET_READOUT, (SDL_FRect){row.x, row.y, lead, row.h})->label =
        phrase("Get the library");
    row = (SDL_FRect){row.x + lead, row.y, row.w - lead, row.h};
    column_choices(&(struct column){widgets, row, .spill = ROW_GAP}, FILES, COUNT_OF(FILES), 0);
}

/* The foot alone, and under an export, keel's files. */
static void lay_out_download(struct widgets *widgets, SDL_FRect window,
                             const struct chooser *chooser) {
    const float width = sheet_width(window, DOWNLOAD_WIDTH);
    const bool has_keel = chooser->purpose == PURPOSE_EXPORT;
    const float height =
        2 * (control_height(widgets, 26) + 8) + (has_keel ? control_height(widgets, 22) + 16 : 0) +
        (float)form_rows(chooser) * (control_height(widgets, 22) + 8) +
        (chooser->complaint.text[0] ? complaint_height(widgets, width, chooser) + 8 : 0);
    SDL_FRect room =
        sheet_open(widgets, window, xy(width, height), TITLES[chooser->purpose], false);
    if (has_keel) {
        add_keel(widgets, take_last_row(&room, control_height(widgets, 22)));
        widgets_add(widgets, WIDGET_SURFACE, (SDL_FRect){room.x, room.y + room.h, room.w, 1})
            ->color = COLOR_RULE;
        room.h -= 8;
    }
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
