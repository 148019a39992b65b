/* A log's tracks with their wrong rows, the rest of its fleet, and the game's answer. ships.c
 * gives keel's. */
#include "ship_model.h"
#include "world.h"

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
    if (context->replay->rows[row].is_new_track) {
        pen_trail_end(line);
    }
    pen_trail_to(line, context->replay->rows[row].unit.position);
    line->trail.color = is_faint(context, row) ? faded(COLOR_ROUTE, 0.1f) : color;
}

static void draw_logged_target_track(const struct draw_context *context) {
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

static void draw_logged_track(const struct draw_context *context) {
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

static void draw_wrong_rows(const struct draw_context *context) {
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

/* Shared between all of the tracks; and the most ships that are named. */
enum { MAX_FLEET_ROWS_DRAWN = 6000, MAX_NAMED = 12 };

static void draw_track(const struct draw_context *context, struct replay_track track) {
    const size_t stride = track.row_count * context->replay->track_count / MAX_FLEET_ROWS_DRAWN + 1;
    struct world_trail line = pen_trail(context->pen, 1.2f, faded(COLOR_STROKE, 0.22f));
    for (size_t i = 0; i + 1 < track.row_count; i += stride) {
        if (track.rows[i].is_new_track) {
            pen_trail_end(&line);
        }
        pen_trail_to(&line, track.rows[i].unit.position);
    }
    pen_trail_to(&line, track.rows[track.row_count - 1].unit.position);
    pen_trail_end(&line);
}

static void draw_logged_fleet(const struct draw_context *context) {
    const struct replay *replay = context->replay;
    if (replay->track_count < 2) {
        return;
    }
    for (size_t i = 0; i < replay->track_count; i++) {
        if (i != replay->shown) {
            draw_track(context, replay->tracks[i]);
        }
    }
    for (size_t place = 0; place < replay->track_count; place++) {
        const size_t index = replay->ranking[place];
        const struct unit_tally *unit = &replay->report.units[index];
        const bool is_shown = index == replay->shown;
        bool is_there = false;
        const keel_pose pose =
            replay_track_at(replay->tracks[index], context->moment->seconds, &is_there).pose;
        const SDL_Color color = unit->wrong_rows > 0 ? COLOR_FAULT : COLOR_STROKE;
        if (is_there && !is_shown) {
            model_draw_ghost(context, pose, color);
        }
        if (is_shown || (is_there && place < MAX_NAMED)) {
            label_traveller(context, pose.position, 20, is_shown ? RANK_URGENT : RANK_MINOR,
                            is_shown ? COLOR_TEXT : color, phrase("%.24s", unit->id));
        }
    }
}

static const struct replay_row *present_row(const struct draw_context *context) {
    return &context->replay->rows[context->world->log->row];
}

/* The lit battery is the one that the game would fire. */
static void draw_logged_unit(const struct draw_context *context) {
    const keel_side answer = present_row(context)->answer;
    model_draw_ship(context, context->gunner->motion.pose,
                    answer == KEEL_SIDE_ERROR ? KEEL_ON_LINE : answer);
}

static void draw_logged_answer(const struct draw_context *context) {
    static const char *const REMARKS[] = {[VERDICT_UNCHECKED] = " · not checked",
                                          [VERDICT_IN_DEAD_BAND] = " · in the dead band",
                                          [VERDICT_RIGHT] = "",
                                          [VERDICT_TOO_CLOSE] = " · too close to call",
                                          [VERDICT_WRONG] = ", wrongly"};
    const struct replay_row *row = present_row(context);
    const keel_pose unit = context->gunner->motion.pose;
    const SDL_Color color =
        row->verdict == VERDICT_WRONG ? COLOR_FAULT : side_text_color(row->answer);
    if (row->findings >> FINDING_NOT_FINITE & 1) {
        label_traveller(context, unit.position, 30, RANK_URGENT, color,
                        phrase("the game logged NaN or infinity"));
        return;
    }
    if (row->answer == KEEL_SIDE_ERROR) {
        return;
    }
    const float abeam = row->answer == KEEL_RIGHT ? 1 : -1;
    const vec3s way = row->answer == KEEL_ON_LINE
                          ? unit.heading
                          : glms_vec3_scale(starboard_of(unit.heading), abeam);
    const float clear_of_hull = row->answer == KEEL_ON_LINE ? 0.7f : 0.3f;
    vec2s from;
    vec2s to;
    if (lens_project(context->lens, xyz_step(unit.position, way, clear_of_hull * context->hull),
                     &from) &&
        lens_project(context->lens,
                     xyz_step(unit.position, way, (clear_of_hull + 0.55f) * context->hull), &to)) {
        canvas_line(context->canvas, from, glms_vec2_lerp(from, to, 0.85f), 3, color);
        canvas_arrowhead(context->canvas, to, from, 13, color);
        labels_avoid(context->labels, rect_around(glms_vec2_lerp(from, to, 0.85f), 9));
        labels_add(context->labels,
                   (struct label){
                       phrase("the game says %s%s", side_word(row->answer), REMARKS[row->verdict]),
                       to, 12, color, RANK_URGENT, glms_vec2_sub(to, from), true});
    }
}

void draw_log(const struct draw_context *context) {
    if (shown(context->world, SHOW_SIDES)) {
        draw_half_planes(context);
    }
    if (shown(context->world, SHOW_SIDES) && shown(context->world, SHOW_COMPARE)) {
        draw_tutorial_faults(context);
    }
    draw_sea(context);
    draw_sky(context);
    draw_wakes(context);
    draw_logged_fleet(context);
    draw_logged_target_track(context);
    draw_logged_track(context);
    draw_wrong_rows(context);
    draw_side_value(context);
    draw_logged_unit(context);
    draw_logged_target(context);
    draw_logged_answer(context);
    draw_compass(context);
}
