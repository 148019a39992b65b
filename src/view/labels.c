#include "labels.h"

static const float PADDING = 6;
static const float HEIGHT = 20;

void labels_begin(struct labels *labels, SDL_FRect viewport) {
    labels->viewport = viewport;
    labels->count = labels->obstacle_count = labels->legend_count = 0;
}

void labels_avoid(struct labels *labels, SDL_FRect obstacle) {
    if (labels->obstacle_count < MOST_OBSTACLES) {
        labels->obstacles[labels->obstacle_count++] = obstacle;
    }
}

void labels_add(struct labels *labels, struct label label) {
    /* Minor labels leave room for the others, whichever come first. */
    const size_t most = label.rank == RANK_MINOR ? MOST_LABELS * 3 / 4 : MOST_LABELS;
    if (labels->count < most && rect_holds(labels->viewport, label.anchor)) {
        labels->pending[labels->count++] = label;
    }
}

void labels_add_legend(struct labels *labels, SDL_Color color, struct phrase text) {
    if (labels->legend_count < MOST_LEGEND_LINES) {
        labels->legend[labels->legend_count++] = (struct label){.phrase = text, .color = color};
    }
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

static void draw_label(struct labels *labels, struct canvas *canvas, const struct label *label,
                       SDL_FRect box) {
    canvas_rounded(canvas, box, 5, COLOR_LABEL);
    text_draw(canvas, box, ALIGN_CENTER, TEXT_BODY, label->color, label->phrase.text);
    labels_avoid(labels, rect_inset(box, -1, -1));
}

static float width_of(struct canvas *canvas, const struct label *label) {
    return text_width(canvas->atlas, TEXT_BODY, label->phrase.text) + 2 * PADDING;
}

static bool is_on_liked_side(const struct label *label, SDL_FRect box) {
    const vec2s offset = glms_vec2_sub(rect_center(box), label->anchor);
    return 2 * glms_vec2_dot(label->toward, offset) >=
           fabsf(label->toward.x) * box.w + fabsf(label->toward.y) * box.h;
}

static void place(struct labels *labels, struct canvas *canvas, const struct label *label) {
    static const vec2s SIDES[] = {{{0, 1}}, {{0, -1}}, {{1, 0}},  {{-1, 0}},
                                  {{1, 1}}, {{-1, 1}}, {{1, -1}}, {{-1, -1}}};
    const float width = width_of(canvas, label);
    const int rings = label->rank == RANK_MAIN ? 4 : 1;
    /* Ring -1 is the nearest ring too, but only its liked side. */
    for (int ring = -1; ring < rings; ring++) {
        const float gap = label->clearance + 2 + (float)SDL_max(ring, 0) * HEIGHT * 0.7f;
        for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
            const SDL_FRect box = {label->anchor.x + SIDES[i].x * (gap + width / 2) - width / 2,
                                   label->anchor.y + SIDES[i].y * (gap + HEIGHT / 2) - HEIGHT / 2,
                                   width, HEIGHT};
            if ((ring >= 0 || is_on_liked_side(label, box)) && is_free(labels, box)) {
                draw_label(labels, canvas, label, box);
                return;
            }
        }
    }
    if (label->rank == RANK_URGENT) {
        const SDL_FRect view = rect_inset(labels->viewport, 3, 3);
        const float below = label->anchor.y + label->clearance + 2;
        const float above = label->anchor.y - label->clearance - 2 - HEIGHT;
        const float x = fmaxf(fminf(label->anchor.x - width / 2, view.x + view.w - width), view.x);
        draw_label(labels, canvas, label,
                   (SDL_FRect){x, below + HEIGHT < view.y + view.h ? below : above, width, HEIGHT});
    }
}

void labels_draw(struct labels *labels, struct canvas *canvas) {
    const SDL_FRect view = labels->viewport;
    canvas_take(canvas, 0, PAINT_STAMPED);
    for (size_t i = 0; i < labels->legend_count; i++) {
        const SDL_FRect box = {view.x + 12, view.y + view.h - 10 - (float)(i + 1) * (HEIGHT + 3),
                               width_of(canvas, &labels->legend[i]), HEIGHT};
        if (box.w + 24 < view.w && box.y > view.y + view.h / 2) {
            draw_label(labels, canvas, &labels->legend[i], box);
        }
    }
    for (enum label_rank rank = 0; rank < RANK_COUNT; rank++) {
        for (size_t i = 0; i < labels->count && labels->obstacle_count < MOST_OBSTACLES; i++) {
            if (labels->pending[i].rank == rank) {
                place(labels, canvas, &labels->pending[i]);
            }
        }
    }
}
