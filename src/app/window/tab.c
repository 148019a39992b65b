#include "tab.h"

#include "commands.h"
#include "frame.h"
#include "links.h"
#include "system.h"
#include "tab_memory.h"
#include "window.h"

struct tab {
    struct window window;
    uint64_t addressed; /* the fingerprint of the scene that a link in the address would be for */
    struct tab_memory memory;
    bool just_recalled; /* until the first frame */
};

static const struct snapshot *present(const struct app *app) {
    return history_current(&app->workspace.document.history);
}

/* The address never holds a scene other than the one on show. */
static void drop_stale_link(struct tab *tab) {
    const struct app *app = tab->window.app;
    if (tab->addressed != present(app)->fingerprint) {
        tab->addressed = present(app)->fingerprint;
        app->page->drop_link();
    }
}

static double draw(void *context) {
    struct tab *tab = context;
    struct problem problem;
    if (!window_frame(&tab->window, &problem)) {
        app_keep(tab->window.app, present(tab->window.app));
        system_alert(problem.text);
        return HUGE_VAL;
    }
    tab->just_recalled = false;
    drop_stale_link(tab);
    tab_memory_update(&tab->memory, tab->window.app, false);
    return frame_still_seconds(tab->window.app);
}

static void act_on(struct tab *tab, enum page_news news, const char *text) {
    struct app *app = tab->window.app;
    struct input *input = &tab->window.input;
    switch (news) {
    case PAGE_FINGER:
        command_run(app, COMMAND(DO_POINT, {POINTER_GONE, BY_FINGER}));
        break;
    case PAGE_CANCEL:
        input_cancel_fingers(input, app);
        break;
    case PAGE_FILE:
        input_run(input, app, COMMAND(DO_OPEN, text));
        break;
    case PAGE_LINK:
        /* After a reload, the address still holds the link, but the view may have moved on. */
        if (!(tab->just_recalled && link_is_shown(app, text))) {
            input_run(input, app, COMMAND(DO_OPEN_LINK, text));
        }
        break;
    case PAGE_RELOAD:
        tab->just_recalled = tab_memory_recall(&tab->memory, app, text);
        break;
    case PAGE_PASTE:
        if (ui_takes_text(&app->ui)) {
            command_run(app, COMMAND(DO_TYPE, text));
        }
        break;
    case PAGE_REMARK:
        app_say(app, "%s", text);
        break;
    case PAGE_FAULT:
        app_complain(app, "%s", text);
        break;
    case PAGE_BREAK:
        input_cancel_fingers(input, app);
        input_interrupt(input, app);
        app_keep(app, present(app));
        break;
    default:
        break;
    }
}

static void hear(void *context, enum page_news news, const char *text) {
    struct tab *tab = context;
    struct app *app = tab->window.app;
    window_catch_up(&tab->window);
    act_on(tab, news, text);
    /* At the start, the address is read only after the restoring. */
    if (news == PAGE_LINK || news == PAGE_RELOAD) {
        tab->addressed = present(app)->fingerprint;
    }
    drop_stale_link(tab);
    tab_memory_update(&tab->memory, app, news == PAGE_BREAK);
}

void tab_run(struct app *app, struct display *display, const struct page *page) {
    struct tab tab = {.addressed = present(app)->fingerprint};
    app->page = page;
    window_begin(&tab.window, app, display);
    page->run((struct page_guest){draw, hear, &tab});
}
