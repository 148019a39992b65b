#include "system.h"

#include <signal.h>

void system_start(__attribute__((unused)) int *argc, __attribute__((unused)) char ***argv) {
    /* A write past a limit on file size then fails with a message, like one to a full disk. */
    signal(SIGXFSZ, SIG_IGN);
}

void system_alert(__attribute__((unused)) const char *text) {
    /* There is always a standard error, if only the session's log. */
}

const struct page *system_page(void) {
    return NULL;
}
