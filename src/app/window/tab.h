/* The window's loop in a browser, where the page asks for each frame and brings the news. */
#ifndef BROADSIDE_TAB_H
#define BROADSIDE_TAB_H

#include "app.h"
#include "display.h"

/* Gives the app its page, and never returns. */
void tab_run(struct app *app, struct display *display, const struct page *page);

#endif
