#include "ui.h"

#include "bar.h"
#include "chooser_sheet.h"
#include "header.h"
#include "help.h"
#include "menus.h"
#include "offers.h"
#include "touch_buttons.h"
#include "widget_draw.h"

static const float TIP_WIDTH = 270;

void ui_free(struct ui *ui) {
    chooser_free(&ui->chooser);
}

void ui_show_sheet(struct ui *ui, enum sheet sheet) {
    ui->sheet = sheet;
    ui->sheet_scroll = 0;
}

float *ui_scroll(struct ui *ui) {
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
        file_menu_lay_out(widgets, state, &ui->sheet_scroll);
        break;
    case SHEET_EXAMPLES:
        examples_menu_lay_out(widgets, state, &ui->sheet_scroll);
        break;
    case SHEET_OFFERS:
        offers_lay_out(widgets, state, &ui->sheet_scroll);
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
    ui->widgets.count = 0;
    if (state->water_only) {
        notices_lay_out_picture(&ui->notices, &ui->widgets, state);
        return;
    }
    if (state->by_finger) {
        touch_buttons_lay_out(&ui->widgets, state, ui->holds_shift);
    }
    notices_lay_out(&ui->notices, &ui->widgets, state);
    bar_lay_out(&ui->widgets, state);
    panel_lay_out(&ui->panel, &ui->widgets, state, &ui->typing);
    header_lay_out(&ui->widgets, state);
    lay_out_sheet(ui, state);
}

/* Over the water, beside the panel or above the bar, so that it hides no control. */
static void draw_tip(const struct ui *ui, struct canvas *canvas, SDL_FRect water,
                     const struct widget *widget) {
    const vec2s size = widgets_card_size(&ui->widgets, TIP_WIDTH, widget->tip);
    const vec2s wanted = glms_vec2_sub(rect_center(widget->box), glms_vec2_scale(size, 0.5f));
    const float x = widget->box.x >= water.w ? water.w : wanted.x;
    const SDL_FRect box = {roundf(fmaxf(fminf(x, water.w - size.x - 8), 8)),
                           roundf(fmaxf(fminf(wanted.y, water.h - size.y - 8), 8)), size.x, size.y};
    widget_draw(canvas,
                &(struct widget){WIDGET_CARD, box, .paragraph = widget->tip, .color = COLOR_TEXT,
                                 .extent = TIP_WIDTH},
                false);
}

void ui_draw(const struct ui *ui, struct canvas *canvas, const struct layout *layout,
             const struct widget *hovered, bool shows_tip) {
    for (size_t i = 0; i < ui->widgets.count; i++) {
        widget_draw(canvas, &ui->widgets.at[i], &ui->widgets.at[i] == hovered);
    }
    if (hovered && hovered->tip && shows_tip) {
        draw_tip(ui, canvas, layout->water, hovered);
    }
}
