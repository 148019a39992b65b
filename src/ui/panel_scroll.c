#include "panel_scroll.h"

/* Lists every row, as if the window were high enough for all. */
static void lay_out_whole(struct ui *ui, struct ui_state state) {
    struct panel unscrolled = ui->panel;
    state.layout.panel.y = -HEADER_HEIGHT;
    state.layout.panel.h = 1e5f;
    ui->widgets.count = 0;
    panel_lay_out(&unscrolled, &ui->widgets, &state, &ui->typing);
}

static void scroll_to(struct ui *ui, const struct ui_state *state, float top, float bottom) {
    const float height = state->layout.panel.h - HEADER_HEIGHT - PANEL_FOOT_HEIGHT - 6;
    ui->panel.scroll = fminf(fmaxf(ui->panel.scroll, bottom - height), top);
}

struct command panel_scroll_to_next_box(struct ui *ui, const struct ui_state *state, int way) {
    lay_out_whole(ui, *state);
    const struct widget *all = ui->widgets.at;
    const int count = (int)ui->widgets.count;
    int from = 0;
    while (from < count && !all[from].typed) {
        from++;
    }
    for (int step = 1; step <= count; step++) {
        const struct widget *widget = &all[(from + count + way * step) % count];
        if (widget->kind == WIDGET_FIELD && !widget->dim) {
            scroll_to(ui, state, widget->box.y - 4, widget->box.y + widget->box.h);
            return widget->command;
        }
    }
    return (struct command){DO_NOTHING};
}

void panel_scroll_to_section(struct ui *ui, const struct ui_state *state, enum section section) {
    lay_out_whole(ui, *state);
    bool is_within = false;
    float top = HUGE_VALF;
    float bottom = 0;
    for (size_t i = 0; i < ui->widgets.count; i++) {
        const struct widget *widget = &ui->widgets.at[i];
        is_within =
            widget->command.action == DO_FOLD ? widget->command.DO_FOLD == section : is_within;
        if (is_within) {
            top = fminf(top, widget->box.y);
            bottom = widget->box.y + widget->box.h;
        }
    }
    scroll_to(ui, state, top, bottom);
}
