/* Choosing a file: a folder's list, and a name to type. */
#ifndef BROADSIDE_CHOOSER_H
#define BROADSIDE_CHOOSER_H

#include "command.h"
#include "files.h"
#include "widgets.h"

/* A kind of file. One that is opened needs no label. */
struct file_form {
    const char *extension, *label;
};

enum { MAX_FORMS = 12 };

struct chooser_entry {
    char *name;
    bool is_folder;
};

struct chooser {
    bool is_download; /* so only a name is asked for. Set it before beginning. */
    enum purpose purpose;
    struct file_form forms[MAX_FORMS];
    size_t form_count, form;

    struct path folder;
    struct chooser_entry *entries; /* folders first, then the files of the forms in question */
    size_t entry_count, entry_capacity;
    size_t picked; /* entry_count for none */

    struct text_box name;
    struct problem complaint;
    bool is_asking; /* whether to replace the file of that name */
};

/* Starts in the folder of `suggestion`. To write, the name is that too, with the first form's
 * extension added. */
void chooser_begin(struct chooser *chooser, enum purpose purpose, const struct file_form *forms,
                   size_t form_count, const char *suggestion);
void chooser_free(struct chooser *chooser);

void chooser_leave_folder(struct chooser *chooser);
void chooser_pick(struct chooser *chooser, size_t entry);
void chooser_step(struct chooser *chooser, int way);
void chooser_set_form(struct chooser *chooser, size_t form);

/* After the name has been typed in. */
void chooser_note_typing(struct chooser *chooser);

/* True if that settles on a file. Otherwise it has entered a folder, complained, or is asking, and
 * then accepting again is the answer. `spared` names a file that must not be replaced, or is empty.
 */
bool chooser_accept(struct chooser *chooser, const char *spared, struct path *file);

/* With `follows_pick`, the list scrolls to keep the picked entry in sight. */
void chooser_lay_out(struct widgets *widgets, SDL_FRect window, const struct chooser *chooser,
                     float *scroll, bool follows_pick);

#endif
