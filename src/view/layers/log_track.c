/* Where a log's unit and target went, with the wrong rows marked. */
#include "layers.h"

/* A long log is drawn in full only near the present, and elsewhere faintly, by about this many
 * rows. */
enum { MAX_ROWS_DRAWN = 3000, ROWS_IN_FULL = 300 };

/* In points. Marks any closer would only merge. */
static const float MARK_SPACING = 7;

/* The next row to draw. Its choices far from the present stay put as the present moves. */
static size_t next_row(const struct draw_context *context, size_t row) {
    const size_t count = context->replay->row_count;
    const size_t stride = count / MAX_ROWS_DRAWN + 1;
    const size_t now = context->world->log->row;
    const bool is_near = row + ROWS_IN_FULL + stride >= now && row <= now + ROWS_IN_FULL;
    return is_near || row + 1 == count ? row + 1 : SDL_min((row / stride + 1) * stride, count - 1);
}

static bool is_faint(const struct draw_context *context, size_t row) {
    const size_t now = context->world->log->row;
    return context->replay->row_count > MAX_ROWS_DRAWN &&
           (row + ROWS_IN_FULL < now || row > now + ROWS_IN_FULL);
}

static void trail_to_row(const struct draw_context *context, struct world_trail *line, size_t row,
                         SDL_Color color) {
    pen_trail_to(line, context->replay->rows[row].unit.position);
    line->trail.color = is_faint(context, row) ? faded(COLOR_ROUTE, 0.1f) : color;
}

void draw_logged_target_track(const struct draw_context *context) {
    struct world_trail line = pen_trail(context->pen, 1.4f, faded(COLOR_TARGET_ROUTE, 0.35f));
    const struct replay_row *rows = context->replay->rows;
    const size_t count = context->replay->row_count;
    for (size_t i = 0, end = 0; i < count; i = end) {
        end = next_row(context, i);
        /* Of several targets, only the present row's. */
        while (i < end && rows[i].target_index != rows[context->world->log->row].target_index) {
            i++;
        }
        if (i < end && rows[i].has_target) {
            pen_trail_to(&line, rows[i].target);
        } else if (i < end) {
            pen_trail_end(&line);
        }
    }
    pen_trail_end(&line);
}

void draw_logged_track(const struct draw_context *context) {
    const SDL_Color ahead = faded(COLOR_ROUTE, 0.45f);
    const vec3s present = context->gunner->motion.pose.position;
    const size_t now = context->world->log->row;
    struct world_trail line = pen_trail(context->pen, 2.4f, COLOR_ROUTE);
    size_t i = 0;
    for (; i <= now; i = next_row(context, i)) {
        trail_to_row(context, &line, i, COLOR_ROUTE);
    }
    pen_trail_to(&line, present);
    pen_trail_end(&line);

    line = pen_trail(context->pen, 1.8f, ahead);
    pen_trail_to(&line, present);
    for (; i < context->replay->row_count; i = next_row(context, i)) {
        trail_to_row(context, &line, i, ahead);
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
static void mark_rows(const struct draw_context *context, enum verdict verdict, float radius,
                      SDL_Color color) {
    const struct replay_row *rows = context->replay->rows;
    vec2s last = xy(-INFINITY, -INFINITY);
    for (size_t i = 0, end = 0; i < context->replay->row_count; i = end) {
        end = next_row(context, i);
        while (i < end && rows[i].verdict != verdict) {
            i++;
        }
        vec2s at;
        if (i < end && marker_place(context->lens, rows[i].unit.position, &at) &&
            glms_vec2_distance(at, last) >= MARK_SPACING) {
            draw_mark(context->canvas, at, radius, color, is_faint(context, i));
            last = at;
        }
    }
}

void draw_wrong_rows(const struct draw_context *context) {
    const struct log_report *report = &context->replay->report;
    if (report->too_close > 0) {
        mark_rows(context, VERDICT_TOO_CLOSE, 2.4f, COLOR_MUTED);
        labels_add_legend(context->labels, COLOR_MUTED, phrase("Grey dots: too close to call"));
    }
    if (report->wrong_rows > 0) {
        mark_rows(context, VERDICT_WRONG, 3.6f, COLOR_FAULT);
        labels_add_legend(context->labels, COLOR_FAULT, phrase("Pink dots: wrong rows"));
    }
}
