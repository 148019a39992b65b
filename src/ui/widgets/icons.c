#include "icons.h"

static void draw_step(struct canvas *canvas, vec2s at, float way, SDL_Color color) {
    const vec2s corners[] = {xy(at.x - 4 * way, at.y - 4), xy(at.x + 2 * way, at.y),
                             xy(at.x - 4 * way, at.y + 4)};
    canvas_polygon(canvas, corners, 3, color);
    canvas_rect(canvas, (SDL_FRect){at.x + 4 * way - 1, at.y - 5, 2, 10}, color);
}

/* An arrow that doubles back, with its head to the left for a `way` of -1. */
static void draw_return(struct canvas *canvas, vec2s at, float way, SDL_Color color) {
    const vec2s bend = xy(at.x - 2 * way, at.y + 1);
    canvas_arc(canvas, bend, 4, GLM_PI_2f * way, GLM_PIf, 1.6f, color);
    canvas_line(canvas, xy(bend.x, bend.y - 4), xy(at.x + 3 * way, bend.y - 4), 1.6f, color);
    canvas_line(canvas, xy(bend.x, bend.y + 4), xy(at.x + 2 * way, bend.y + 4), 1.6f, color);
    canvas_arrowhead(canvas, xy(at.x + 7 * way, bend.y - 4), xy(bend.x, bend.y - 4), 6, color);
}

static void draw_chevron(struct canvas *canvas, vec2s at, vec2s way, SDL_Color color) {
    const vec2s tip = xy_step(at, way, 2);
    const vec2s back = xy_step(at, way, -2);
    canvas_line(canvas, xy_step(back, xy(way.y, way.x), 4), tip, 1.5f, color);
    canvas_line(canvas, xy_step(back, xy(way.y, way.x), -4), tip, 1.5f, color);
}

static void draw_corners(struct canvas *canvas, vec2s at, SDL_Color color) {
    for (int i = 0; i < 4; i++) {
        const vec2s out = xy(i & 1 ? 1 : -1, i & 2 ? 1 : -1);
        const vec2s corner = xy_step(at, out, 6);
        canvas_line(canvas, corner, xy(corner.x - 4 * out.x, corner.y), 1.6f, color);
        canvas_line(canvas, corner, xy(corner.x, corner.y - 4 * out.y), 1.6f, color);
    }
}

void icon_draw(struct canvas *canvas, enum icon icon, vec2s center, SDL_Color color) {
    const float x = center.x;
    const float y = center.y;
    switch (icon) {
    case ICON_NONE:
        break;
    case ICON_CLOSE:
        canvas_line(canvas, xy(x - 4, y - 4), xy(x + 4, y + 4), 1.5f, color);
        canvas_line(canvas, xy(x - 4, y + 4), xy(x + 4, y - 4), 1.5f, color);
        break;
    case ICON_PLAY:
        canvas_polygon(canvas, (vec2s[]){xy(x - 5, y - 7), xy(x + 7, y), xy(x - 5, y + 7)}, 3,
                       color);
        break;
    case ICON_PAUSE:
        canvas_rounded(canvas, (SDL_FRect){x - 6, y - 7, 4, 14}, 1, color);
        canvas_rounded(canvas, (SDL_FRect){x + 2, y - 7, 4, 14}, 1, color);
        break;
    case ICON_STEP_BACK:
    case ICON_STEP_ON:
        draw_step(canvas, center, icon == ICON_STEP_ON ? 1 : -1, color);
        break;
    case ICON_RESTART:
        canvas_arc(canvas, center, 5.5f, -1.8f, 4.9f, 1.6f, color);
        canvas_arrowhead(canvas, xy(x - 5.5f, y - 3.5f), xy(x, y - 6), 5.5f, color);
        break;
    case ICON_UNDO:
    case ICON_REDO:
        draw_return(canvas, center, icon == ICON_REDO ? 1 : -1, color);
        break;
    case ICON_FRAME:
        draw_corners(canvas, center, color);
        break;
    case ICON_FOLDER:
        canvas_rounded(canvas, (SDL_FRect){x - 6, y - 5, 6, 4}, 1, color);
        canvas_rounded(canvas, (SDL_FRect){x - 6, y - 3, 13, 8}, 1, color);
        break;
    case ICON_UP:
    case ICON_DOWN:
        draw_chevron(canvas, center, xy(0, icon == ICON_DOWN ? 1 : -1), color);
        break;
    case ICON_RIGHT:
        draw_chevron(canvas, center, xy(1, 0), color);
        break;
    }
}
