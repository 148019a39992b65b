/* A scene in a link. Its text is a line with the view's name, a line of overlays as --show takes
 * them, for an example a line with its file's name, and then the scene's file. These report in the
 * window. */
#ifndef BROADSIDE_LINKS_H
#define BROADSIDE_LINKS_H

#include "app.h"

/* For an app that has a page. */
void link_copy(struct app *app);

/* `path` is of a file that holds the text. */
void link_open(struct app *app, const char *path);

/* Whether that file holds the scene on show. */
bool link_is_shown(const struct app *app, const char *path);

#endif
