/* The calls between C and the page's scripts. bridge.js supplies the first kind. */
#ifndef BROADSIDE_BRIDGE_H
#define BROADSIDE_BRIDGE_H

#include <stdbool.h>
#include <stddef.h>

void bridge_alert(const char *text);
void bridge_pick_file(const char *extensions);
void bridge_share_link(const char *text);
void bridge_drop_link(void);
bool bridge_ask(const char *question, char *answer, size_t size);
void bridge_show(const char *address);

/* False if the browser's storage refuses it: because it is full, or else because it is turned off.
 */
bool bridge_write(const char *path, const char *bytes, size_t size);
bool bridge_was_full(void);
void bridge_remove(const char *path);

void bridge_hold(const char *folder);
bool bridge_is_held(const char *folder);

/* For the scripts to call. `news` is the name of an enum page_news. */
double guest_draw(void);
void guest_hear(const char *news, const char *text);

#endif
