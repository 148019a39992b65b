#include "ui.h"

#include <string.h>

static const float TIP_WIDTH = 270;

void ui_show_sheet(struct ui *ui, enum sheet sheet) {
    ui->sheet = sheet;
    ui->sheet_scroll = 0;
    ui->asks_to_discard = false;
}

float *ui_scroll(struct ui *ui) {
    /* The list of columns keeps its place while one of them is picked. */
    if (ui->sheet == SHEET_SETUP && ui->setup.picking != NO_COLUMN) {
        return &ui->role_scroll;
    }
    return ui->sheet == SHEET_NONE ? &ui->panel.scroll : &ui->sheet_scroll;
}

bool ui_takes_text(const struct ui *ui) {
    return ui->sheet == SHEET_CHOOSER || ui->typing.active;
}

struct text_box *ui_text_box(struct ui *ui) {
    return ui->sheet == SHEET_CHOOSER ? &ui->chooser.name
           : ui->typing.active        ? &ui->typing.box
                                      : NULL;
}

static void lay_out_sheet(struct ui *ui, const struct ui_state *state) {
    struct widgets *widgets = &ui->widgets;
    switch (ui->sheet) {
    case SHEET_NONE:
        break;
    case SHEET_HELP:
        help_lay_out(widgets, state, &ui->sheet_scroll);
        break;
    case SHEET_FILE_MENU:
    case SHEET_EXAMPLES:
        menu_lay_out(widgets, state, ui->sheet, &ui->sheet_scroll);
        break;
    case SHEET_OFFERS:
        offers_lay_out(ui, state);
        break;
    case SHEET_SETUP:
        setup_sheet_lay_out(widgets, state->layout.window, &ui->setup, ui_scroll(ui));
        break;
    case SHEET_LOG_HELP:
        log_help_lay_out(widgets, state->layout.window, &ui->sheet_scroll);
        break;
    case SHEET_CHOOSER:
        chooser_lay_out(widgets, state->layout.window, &ui->chooser, &ui->sheet_scroll,
                        ui->follows_pick);
        ui->follows_pick = false;
        break;
    }
}

void ui_lay_out(struct ui *ui, struct atlas *atlas, const struct ui_state *state) {
    ui->widgets.atlas = atlas;
    ui->widgets.sizes = state->layout.sizes;
    ui->widgets.count = 0;
    notices_lay_out(ui, state);
    if (state->water_only) {
        plot_lay_out(&ui->widgets, state, (SDL_FRect){0});
        return;
    }
    panel_lay_out(ui, state);
    bar_lay_out(&ui->widgets, state);
    if (state->layout.tools.h > 0) {
        touch_buttons_lay_out(&ui->widgets, state, ui->strip_page, ui->last_set);
    }
    header_lay_out(&ui->widgets, state);
    lay_out_sheet(ui, state);
}

void ui_draw(const struct ui *ui, struct canvas *canvas, const struct widget *hovered) {
    for (size_t i = 0; i < ui->widgets.count; i++) {
        widget_draw(canvas, &ui->widgets.at[i], &ui->widgets.at[i] == hovered);
        if (ui->widgets.at[i].kind == WIDGET_PLOT) {
            plot_draw(canvas, &ui->widgets.at[i]);
        }
    }
}

struct problem ui_tip(const struct widget *widget, bool by_finger) {
    struct problem tip = worded(widget->tip, by_finger);
    char *keys = strstr(tip.text, " Key:") ? strstr(tip.text, " Key:") : strstr(tip.text, " Keys:");
    if (by_finger && keys) {
        *keys = '\0';
    }
    return tip;
}

/* Over the water, beside the panel or above the bar, so that it hides no control. */
void ui_draw_tip(const struct ui *ui, struct canvas *canvas, SDL_FRect water,
                 const struct widget *widget, bool by_finger) {
    const struct problem tip = ui_tip(widget, by_finger);
    const vec2s size = widgets_card_size(&ui->widgets, TIP_WIDTH, tip.text);
    const vec2s wanted = glms_vec2_sub(rect_center(widget->box), glms_vec2_scale(size, 0.5f));
    const float x = widget->box.x >= water.w ? water.w : wanted.x;
    const SDL_FRect box = {roundf(fmaxf(fminf(x, water.w - size.x - 8), 8)),
                           roundf(fmaxf(fminf(wanted.y, water.h - size.y - 8), 8)), size.x, size.y};
    widget_draw(canvas,
                &(struct widget){WIDGET_CARD, box, .paragraph = tip.text, .color = COLOR_TEXT,
                                 .extent = TIP_WIDTH},
                false);
}

/* ---- Moving about the panel ---- */

/* Lists every row, as if the window were high enough for all. */
static void lay_out_whole(struct ui *ui, struct ui_state state) {
    const float scroll = ui->panel.scroll;
    state.layout.panel.y = -HEADER_HEIGHT;
    state.layout.panel.h = 1e5f;
    ui->widgets.count = 0;
    panel_lay_out(ui, &state);
    ui->panel.scroll = scroll;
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
