#include "system.h"

#include "bridge.h"

#include <emscripten.h>
#include <emscripten/eventloop.h>
#include <stdlib.h>
#include <string.h>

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
    char *text = NULL;
    size_t size = 0;
    const bool written = stream_write_and_close(open_memstream(&text, &size), writer, subject);
    if (written) {
        bridge_share_link(text);
    }
    free(text);
    return written;
}

static void show(enum page_document document) {
    bridge_show(document == PAGE_MANUAL ? "manual/index.html" : "NOTICES.txt");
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
