/* Moving about the panel without the pointer: to the next number, or to a section just unfolded.
 * These leave `ui->widgets` to be laid out again. */
#ifndef BROADSIDE_PANEL_SCROLL_H
#define BROADSIDE_PANEL_SCROLL_H

#include "ui.h"

/* Scrolls to the number before or after the one being typed, going round, and returns the command
 * that begins typing there. `way` is -1 or 1. */
struct command panel_scroll_to_next_box(struct ui *ui, const struct ui_state *state, int way);

/* Shows as much of the section as fits, from its heading down. */
void panel_scroll_to_section(struct ui *ui, const struct ui_state *state, enum section section);

#endif
