/* The process, and the user's surroundings. */
#ifndef BROADSIDE_SYSTEM_H
#define BROADSIDE_SYSTEM_H

#include "page.h"

#include <stddef.h>
#include <stdint.h>

/* First thing in main. Leaves the arguments in UTF-8 and the standard streams ready for use. */
void system_start(int *argc, char ***argv);

/* Shows why the window cannot open, if the program was started with nowhere to print it. */
void system_alert(const char *text);

/* NULL outside a browser. */
const struct page *system_page(void);

/* `seconds` since 1970, as "25 Dec, 16:55:24" in the user's time zone. */
void system_local_time(int64_t seconds, char *text, size_t size);

#endif
