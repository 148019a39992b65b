/* The calls between C and the page's scripts. bridge.js supplies those named bridge_. */
#include "system.h"

#include "files.h"
#include "native.h"

#include <emscripten.h>
#include <emscripten/eventloop.h>
#include <errno.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

void bridge_alert(const char *text);
void bridge_pick_file(const char *extensions);
void bridge_share_link(const char *text);
void bridge_drop_link(void);
bool bridge_ask(const char *question, char *answer, size_t size);
void bridge_show(const char *address);
void bridge_download(const char *address);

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

static const char *const NEWS_NAMES[PAGE_NEWS_COUNT] = {
    [PAGE_INPUT] = "input",   [PAGE_FINGER] = "finger", [PAGE_FILE] = "file",
    [PAGE_LINK] = "link",     [PAGE_RELOAD] = "reload", [PAGE_PASTE] = "paste",
    [PAGE_REMARK] = "remark", [PAGE_FAULT] = "fault",   [PAGE_BREAK] = "break",
    [PAGE_CANCEL] = "cancel"};

static struct page_guest running;

EMSCRIPTEN_KEEPALIVE double guest_draw(void) {
    return running.draw(running.context);
}

EMSCRIPTEN_KEEPALIVE void guest_hear(const char *news, const char *text) {
    for (enum page_news kind = 0; kind < PAGE_NEWS_COUNT; kind++) {
        if (strcmp(news, NEWS_NAMES[kind]) == 0) {
            running.hear(running.context, kind, text);
        }
    }
}

static void run(struct page_guest guest) {
    running = guest;
    emscripten_unwind_to_js_event_loop();
}

static bool share_link(file_writer *writer, const void *subject) {
    struct contents text;
    const bool written = contents_of(writer, subject, &text);
    if (written) {
        bridge_share_link(text.bytes);
        free(text.bytes);
    }
    return written;
}

static void show(enum page_document document) {
    static const char *const ADDRESSES[] = {[PAGE_MANUAL] = "manual/index.html",
                                            [PAGE_NOTICES] = "NOTICES.txt",
                                            [PAGE_KEEL_H] = "keel/keel.h",
                                            [PAGE_KEEL_C] = "keel/keel.c",
                                            [PAGE_KEEL_CS] = "keel/Keel.cs"};
    (document < PAGE_KEEL_H ? bridge_show : bridge_download)(ADDRESSES[document]);
}

static const char *storage_fault(void) {
    return bridge_was_full() ? "the browser's storage for this site is full"
                             : "the browser's settings block storage for this site";
}

const struct page *system_page(void) {
    static const struct page PAGE = {
        run, bridge_pick_file, share_link, bridge_drop_link, bridge_ask, show, storage_fault};
    return &PAGE;
}

void system_start(__attribute__((unused)) int *argc, __attribute__((unused)) char ***argv) {
    /* The page has made all ready. */
}

void system_alert(const char *text) {
    bridge_alert(text);
}

/* What is written goes to the page, whole or not at all, and none of it stays in memory. */

bool native_replace(const char *path, file_writer *writer, const void *subject) {
    struct contents file;
    if (!contents_of(writer, subject, &file)) {
        return false;
    }
    const bool written = bridge_write(path, file.bytes, file.size);
    free(file.bytes);
    errno = ENOSPC;
    return written;
}

/* The browser numbers its downloads itself. */
bool native_claim(__attribute__((unused)) const char *path) {
    return true;
}

bool native_remove(const char *path) {
    bridge_remove(path);
    return unlink(path) == 0;
}

/* A folder is only the start of some names in the browser's storage, which all tabs share. */

bool folder_create_held(const char *prefix, struct held_folder *held, struct problem *problem) {
    uint64_t name;
    struct path folder;
    if (getentropy(&name, sizeof name) != 0 || !path_set(&folder, "%s%" PRIx64, prefix, name)) {
        return fail_with_errno(problem);
    }
    bridge_hold(folder.text);
    *held = (struct held_folder){.path = folder};
    return true;
}

/* The browser lets go of it when the page does. */
void folder_release(struct held_folder *held) {
    *held = (struct held_folder){0};
}

bool folder_is_held(const char *folder) {
    return bridge_is_held(folder);
}
