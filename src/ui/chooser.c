#include "chooser.h"

#include "files.h"
#include "folders.h"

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
    if (entry->name[0] == '.' || !(entry->is_folder || suits)) {
        return;
    }
    if (chooser->entry_count == chooser->entry_capacity) {
        const size_t capacity = 2 * chooser->entry_capacity + 64;
        struct chooser_entry *entries = realloc(chooser->entries, capacity * sizeof *entries);
        if (!entries) {
            return;
        }
        chooser->entries = entries;
        chooser->entry_capacity = capacity;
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
    return !chooser->is_asking || FAIL(&chooser->complaint, "%s is there already.", name);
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
