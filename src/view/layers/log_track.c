/* Where a log's unit and target went, with the wrong rows marked. */
#include "layers.h"

/* A long log is drawn in full only near the present, and elsewhere faintly, by about this many
 * rows. */
enum { MOST_ROWS_DRAWN = 3000, ROWS_IN_FULL = 300 };

/* In points. Marks any closer would only merge. */
static const float MARK_SPACING = 7;

/* The next row to draw. Its choices far from the present stay put as the present moves. */
static size_t next_row(const struct easel *easel, size_t row) {
    const size_t count = easel->replay->row_count;
    const size_t stride = count / MOST_ROWS_DRAWN + 1;
    const size_t now = easel->moment->row;
    const bool is_near = row + ROWS_IN_FULL + stride >= now && row <= now + ROWS_IN_FULL;
    return is_near || row + 1 == count ? row + 1 : SDL_min((row / stride + 1) * stride, count - 1);
}

static bool is_faint(const struct easel *easel, size_t row) {
    const size_t now = easel->moment->row;
    return easel->replay->row_count > MOST_ROWS_DRAWN &&
           (row + ROWS_IN_FULL < now || row > now + ROWS_IN_FULL);
}

static void trail_to_row(const struct easel *easel, struct world_trail *line, size_t row,
                         SDL_Color color) {
    pen_trail_to(line, easel->replay->rows[row].unit.position);
    line->trail.color = is_faint(easel, row) ? faded(COLOR_ROUTE, 0.1f) : color;
}

void draw_logged_target_track(const struct easel *easel) {
    struct world_trail line = pen_trail(easel->pen, 1.4f, faded(COLOR_TARGET_ROUTE, 0.35f));
    for (size_t i = 0; i < easel->replay->row_count; i = next_row(easel, i)) {
        const struct replay_row *row = &easel->replay->rows[i];
        if (row->has_target) {
            pen_trail_to(&line, row->target);
        } else {
            pen_trail_end(&line);
        }
    }
    pen_trail_end(&line);
}

void draw_logged_track(const struct easel *easel) {
    const SDL_Color ahead = faded(COLOR_ROUTE, 0.45f);
    const vec3s present = easel->moment->ship.pose.position;
    const size_t now = easel->moment->row;
    struct world_trail line = pen_trail(easel->pen, 2.4f, COLOR_ROUTE);
    size_t i = 0;
    for (; i <= now; i = next_row(easel, i)) {
        trail_to_row(easel, &line, i, COLOR_ROUTE);
    }
    pen_trail_to(&line, present);
    pen_trail_end(&line);

    line = pen_trail(easel->pen, 1.8f, ahead);
    pen_trail_to(&line, present);
    for (; i < easel->replay->row_count; i = next_row(easel, i)) {
        trail_to_row(easel, &line, i, ahead);
    }
    pen_trail_end(&line);
}

static void draw_mark(struct canvas *canvas, vec2s at, float radius, SDL_Color color, bool faint) {
    if (faint) {
        canvas_disc(canvas, at, radius * 0.6f, faded(color, 0.45f));
    } else {
        canvas_disc(canvas, at, radius + 1.2f, COLOR_SHADOW);
        canvas_disc(canvas, at, radius, color);
    }
}

/* Each stretch between two drawn rows gives its first row of that verdict, so that a lone one in a
 * long log is never thinned away. */
static void mark_rows(const struct easel *easel, enum verdict verdict, float radius,
                      SDL_Color color) {
    const struct replay_row *rows = easel->replay->rows;
    vec2s last = xy(-INFINITY, -INFINITY);
    for (size_t i = 0, end = 0; i < easel->replay->row_count; i = end) {
        end = next_row(easel, i);
        while (i < end && rows[i].verdict != verdict) {
            i++;
        }
        vec2s at;
        if (i < end && marker_place(easel->lens, rows[i].unit.position, &at) &&
            glms_vec2_distance(at, last) >= MARK_SPACING) {
            draw_mark(easel->canvas, at, radius, color, is_faint(easel, i));
            last = at;
        }
    }
}

void draw_wrong_rows(const struct easel *easel) {
    const struct log_report *report = &easel->replay->report;
    if (report->too_close > 0) {
        mark_rows(easel, VERDICT_TOO_CLOSE, 2.4f, COLOR_MUTED);
        labels_add_legend(easel->labels, COLOR_MUTED, phrase("Grey dots: too close to call"));
    }
    if (report->wrong_rows > 0) {
        mark_rows(easel, VERDICT_WRONG, 3.6f, COLOR_FAULT);
        labels_add_legend(easel->labels, COLOR_FAULT, phrase("Pink dots: wrong rows"));
    }
}
