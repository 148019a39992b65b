#include "labels.h"

#include <stdlib.h>

static const float PADDING = 6;
static const float HEIGHT = 20;
static const float RAMP_STEP = 32;
/* The legend keeps this far from the right edge, which has the compass. */
static const float COMPASS_ROOM = 84;

/* What counts against a place, beside each ring outward, which counts 1. */
static const float COST_OF_A_LINE = 5;
static const float COST_OF_A_CELL = 0.25f;
static const float COST_OF_OTHER_SIDE = 0.9f;

void labels_begin(struct labels *labels, SDL_FRect viewport) {
    labels->viewport = viewport;
    labels->count = labels->obstacle_count = labels->legend_count = 0;
    labels->has_ramp = labels->by_finger = false;
    labels->legend_height = 0;
    SDL_zeroa(labels->hints);
    SDL_zeroa(labels->crossed);
}

void labels_avoid(struct labels *labels, SDL_FRect obstacle) {
    if (labels->obstacle_count < MAX_OBSTACLES) {
        labels->obstacles[labels->obstacle_count++] = obstacle;
    }
}

static SDL_Point cell_of(const struct labels *labels, vec2s at) {
    const SDL_FRect view = labels->viewport;
    const float column = (at.x - view.x) / view.w * LINE_COLUMNS;
    const float row = (at.y - view.y) / view.h * LINE_ROWS;
    return (SDL_Point){(int)fminf(fmaxf(column, 0), LINE_COLUMNS - 1),
                       (int)fminf(fmaxf(row, 0), LINE_ROWS - 1)};
}

void labels_avoid_line(struct labels *labels, vec2s from, vec2s to) {
    const SDL_Point first = cell_of(labels, from);
    const SDL_Point last = cell_of(labels, to);
    const SDL_Point way = {last.x - first.x, last.y - first.y};
    const int steps = SDL_max(SDL_max(abs(way.x), abs(way.y)), 1);
    for (int i = 0; i <= steps; i++) {
        const int column = (first.x * steps + way.x * i + steps / 2) / steps;
        const int row = (first.y * steps + way.y * i + steps / 2) / steps;
        labels->crossed[row][column / 8] |= (Uint8)(1 << column % 8);
    }
}

static int crossed_cells(const struct labels *labels, SDL_FRect box) {
    const SDL_Point first = cell_of(labels, xy(box.x, box.y));
    const SDL_Point last = cell_of(labels, xy(box.x + box.w, box.y + box.h));
    int count = 0;
    for (int row = first.y; row <= last.y; row++) {
        for (int column = first.x; column <= last.x; column++) {
            count += labels->crossed[row][column / 8] >> column % 8 & 1;
        }
    }
    return count;
}

void labels_add(struct labels *labels, struct label label) {
    static const char *const KEYS[HINT_COUNT] = {[HINT_FIT] = "F", [HINT_MORE_WAYPOINTS] = "]"};
    if (label.hint != HINT_NONE) {
        label.phrase =
            phrase("%s · %s", label.phrase.text, labels->by_finger ? "tap here" : KEYS[label.hint]);
    }
    /* Minor labels leave room for the others, whichever come first. */
    const size_t most = label.rank == RANK_MINOR ? MAX_LABELS * 3 / 4 : MAX_LABELS;
    if (labels->count < most && rect_holds(labels->viewport, label.anchor)) {
        labels->pending[labels->count++] = label;
    }
}

void labels_add_mark(struct labels *labels, vec2s at, float reach, struct thing thing) {
    labels_avoid(labels, rect_around(at, reach));
    labels_add(labels, (struct label){.anchor = at,
                                      .rank = RANK_COUNT,
                                      .names = thing,
                                      .box = rect_around(at, labels->by_finger ? 22 : reach + 2)});
}

void labels_add_legend(struct labels *labels, SDL_Color color, struct phrase text) {
    if (labels->legend_count < MAX_LEGEND_LINES) {
        labels->legend[labels->legend_count++] = (struct label){.phrase = text, .color = color};
    }
}

void labels_add_ramp(struct labels *labels, struct ramp ramp) {
    labels->has_ramp = true;
    labels->ramp = ramp;
}

static bool is_free(const struct labels *labels, SDL_FRect box) {
    const SDL_FRect room = rect_inset(labels->viewport, 3, 3);
    if (!rect_holds(room, xy(box.x, box.y)) ||
        !rect_holds(room, xy(box.x + box.w, box.y + box.h))) {
        return false;
    }
    for (size_t i = 0; i < labels->obstacle_count; i++) {
        if (rects_overlap(box, labels->obstacles[i])) {
            return false;
        }
    }
    return true;
}

static void draw_label(struct labels *labels, struct canvas *canvas, struct label *label,
                       SDL_FRect box) {
    canvas_rounded(canvas, box, 5, COLOR_LABEL);
    text_draw(canvas, box, ALIGN_CENTER, TEXT_BODY, label->color, label->phrase.text);
    labels_avoid(labels, rect_inset(box, -1, -1));
    labels->hints[label->hint] = label->box = box;
}

static float width_of(struct canvas *canvas, const struct label *label) {
    return text_width(canvas->atlas, TEXT_BODY, label->phrase.text) + 2 * PADDING;
}

static bool is_on_liked_side(const struct label *label, SDL_FRect box) {
    const vec2s offset = glms_vec2_sub(rect_center(box), label->anchor);
    return 2 * glms_vec2_dot(label->toward, offset) >=
           fabsf(label->toward.x) * box.w + fabsf(label->toward.y) * box.h;
}

/* The free place that costs least; of equals, the first. */
static bool find_place(const struct labels *labels, const struct label *label, float width,
                       SDL_FRect *best) {
    static const vec2s SIDES[] = {{{0, 1}}, {{0, -1}}, {{1, 0}},  {{-1, 0}},
                                  {{1, 1}}, {{-1, 1}}, {{1, -1}}, {{-1, -1}}};
    static const int RINGS[RANK_COUNT] = {2, 4, 1};
    float least = INFINITY;
    for (int ring = 0; ring < RINGS[label->rank]; ring++) {
        for (size_t i = 0; i < COUNT_OF(SIDES) && least > (float)ring; i++) {
            const float gap =
                (label->clearance + 2 + (float)ring * HEIGHT * 0.7f) / glms_vec2_norm(SIDES[i]) +
                (i >= 4 ? label->clearance * 0.3f : 0);
            const SDL_FRect box = {label->anchor.x + SIDES[i].x * (gap + width / 2) - width / 2,
                                   label->anchor.y + SIDES[i].y * (gap + HEIGHT / 2) - HEIGHT / 2,
                                   width, HEIGHT};
            if (!is_free(labels, box)) {
                continue;
            }
            const int cells = label->travels ? 0 : crossed_cells(labels, rect_inset(box, -2, -2));
            const float cost = (float)ring + (cells > 0 ? COST_OF_A_LINE : 0) +
                               (float)cells * COST_OF_A_CELL +
                               (is_on_liked_side(label, box) ? 0 : COST_OF_OTHER_SIDE);
            if (cost < least) {
                least = cost;
                *best = box;
            }
        }
    }
    return isfinite(least);
}

static void place(struct labels *labels, struct canvas *canvas, struct label *label) {
    const float width = width_of(canvas, label);
    SDL_FRect box = {0};
    if (find_place(labels, label, width, &box)) {
        draw_label(labels, canvas, label, box);
    } else if (label->rank == RANK_URGENT) {
        const SDL_FRect view = rect_inset(labels->viewport, 3, 3);
        const float below = label->anchor.y + label->clearance + 2;
        const float above = label->anchor.y - label->clearance - 2 - HEIGHT;
        const float x = fmaxf(fminf(label->anchor.x - width / 2, view.x + view.w - width), view.x);
        draw_label(labels, canvas, label,
                   (SDL_FRect){x, below + HEIGHT < view.y + view.h ? below : above, width, HEIGHT});
    }
}

static float legend_width(const struct labels *labels) {
    return labels->viewport.w - 12 - COMPASS_ROOM;
}

/* Adds a box on top of the legend. False if it would stand in the upper half of the view. */
static bool stack_on_legend(struct labels *labels, struct canvas *canvas, vec2s size,
                            SDL_FRect *box) {
    const SDL_FRect view = labels->viewport;
    const float height = fmaxf(labels->legend_height, 10) + size.y + 3;
    if (height >= view.h / 2 || size.x + 24 >= view.w) {
        return false;
    }
    labels->legend_height = height;
    *box = (SDL_FRect){view.x + 12, view.y + view.h - height, size.x, size.y};
    draw_label(labels, canvas, &(struct label){0}, *box);
    return true;
}

static void draw_legend_line(struct labels *labels, struct canvas *canvas,
                             const struct label *line) {
    const float width = legend_width(labels) - 2 * PADDING;
    const vec2s margin = xy(PADDING, (HEIGHT - LINE_HEIGHT) / 2);
    const vec2s size =
        text_wrap(canvas->atlas, NULL, xy(0, 0), width, line->color, line->phrase.text);
    SDL_FRect box;
    if (stack_on_legend(labels, canvas, xy_step(size, margin, 2), &box)) {
        text_wrap(canvas->atlas, canvas, glms_vec2_add(xy(box.x, box.y), margin), width,
                  line->color, line->phrase.text);
    }
}

static void draw_ramp(struct labels *labels, struct canvas *canvas) {
    const struct ramp *ramp = &labels->ramp;
    const struct label from = {.phrase = ramp->from, .color = COLOR_MUTED};
    const struct label to = {.phrase = ramp->to, .color = COLOR_MUTED};
    const float before = width_of(canvas, &from);
    const float words = before + width_of(canvas, &to);
    const float step =
        glm_clamp(floorf((legend_width(labels) - words) / (RAMP_COLORS - 1)), 8, RAMP_STEP);
    SDL_FRect box;
    if (!stack_on_legend(labels, canvas, xy(words + step * (RAMP_COLORS - 1), HEIGHT), &box)) {
        return;
    }
    const SDL_FRect inside = rect_inset(box, PADDING - 1, 0);
    text_draw(canvas, inside, ALIGN_LEFT, TEXT_BODY, from.color, from.phrase.text);
    text_draw(canvas, inside, ALIGN_RIGHT, TEXT_BODY, to.color, to.phrase.text);
    for (int i = 0; i + 1 < RAMP_COLORS; i++) {
        const float x = roundf(box.x + before) + step * (float)i;
        const float y = roundf(box.y) + 7;
        const SDL_Color *colors = &ramp->colors[i];
        canvas_fill(canvas, (vec2s[]){xy(x, y), xy(x + step, y), xy(x + step, y + 6), xy(x, y + 6)},
                    (SDL_Color[]){colors[0], colors[1], colors[1], colors[0]}, 4);
    }
}

struct thing labels_thing_at(const struct labels *labels, vec2s at) {
    for (size_t i = 0; i < labels->count; i++) {
        if (labels->pending[i].box.w > 0 && rect_holds(labels->pending[i].box, at)) {
            return labels->pending[i].names;
        }
    }
    return (struct thing){THING_NONE};
}

void labels_draw(struct labels *labels, struct canvas *canvas) {
    canvas_take(canvas, 0, PAINT_STAMPED);
    if (labels->has_ramp) {
        draw_ramp(labels, canvas);
    }
    for (size_t i = 0; i < labels->legend_count; i++) {
        draw_legend_line(labels, canvas, &labels->legend[i]);
    }
    for (enum label_rank rank = 0; rank < RANK_COUNT; rank++) {
        for (size_t i = 0; i < labels->count && labels->obstacle_count < MAX_OBSTACLES; i++) {
            if (labels->pending[i].rank == rank) {
                place(labels, canvas, &labels->pending[i]);
            }
        }
    }
}
