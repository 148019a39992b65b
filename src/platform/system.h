/* The process, and the web page that holds it when it runs in a browser.
 *
 * There, a file that is written becomes a download, unless it is in the data folder or the tab's
 * own, which the browser's storage keeps. */
#ifndef BROADSIDE_SYSTEM_H
#define BROADSIDE_SYSTEM_H

#include "files.h"

#include <stddef.h>

/* The comments say what text comes with each. */
enum page_news {
    PAGE_INPUT,  /* SDL has events, and only now may they open a picker or write the clipboard */
    PAGE_FINGER, /* the device is worked mainly by touch */
    PAGE_CANCEL, /* the system has taken over the fingers that are down */
    PAGE_FILE,   /* the path of one that was picked or dropped */
    PAGE_LINK,   /* the path of a file with the text that the address holds */
    PAGE_RELOAD, /* the path of a folder that is this tab's alone, and outlasts a reload */
    PAGE_PASTE,  /* what was pasted */
    PAGE_REMARK, /* words for the user */
    PAGE_FAULT,  /* the same, of a failure */
    PAGE_BREAK,  /* the user has been taken away, perhaps for good */
    PAGE_NEWS_COUNT
};

enum page_document { PAGE_MANUAL, PAGE_NOTICES, PAGE_KEEL_H, PAGE_KEEL_C, PAGE_KEEL_CS };

struct page_guest {
    /* Returns the seconds until it needs another frame, if no input comes. */
    double (*draw)(void *context);
    void (*hear)(void *context, enum page_news news, const char *text);
    void *context;
};

struct page {
    /* Leaves the pace of frames to the browser. It never returns, and its callers' variables last.
     */
    void (*run)(struct page_guest guest);

    /* `extensions` is such as ".json,.csv". The answer comes as news, if at all. */
    void (*pick_file)(const char *extensions);

    /* Packs what is written into the address, and copies that. News says how it went, unless memory
     * ran out, which is false. */
    bool (*share_link)(file_writer *writer, const void *subject);
    void (*drop_link)(void);

    /* In a box of the browser's, which brings up a phone's keyboard. False if it is cancelled. */
    bool (*ask)(const char *question, char *answer, size_t size);

    /* In a new tab; but keel's files are downloads. */
    void (*show)(enum page_document document);

    /* Why the browser's storage refused the last file that it did refuse. */
    const char *(*storage_fault)(void);
};

/* First thing in main. Leaves the arguments in UTF-8 and the standard streams ready for use. */
void system_start(int *argc, char ***argv);

/* Shows why the window cannot open, if the program was started with nowhere to print it. */
void system_alert(const char *text);

/* NULL outside a browser. */
const struct page *system_page(void);

#endif
