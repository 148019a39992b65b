/* The units of a fleet's log, other than the one that is being played. */
#include "layers.h"
#include "ship_model.h"

/* Shared between all of the tracks; and the most ships that are named. */
enum { MAX_ROWS_DRAWN = 6000, MAX_NAMED = 12 };

static void draw_track(const struct draw_context *context, struct replay_track track) {
    const size_t stride = track.row_count * context->replay->track_count / MAX_ROWS_DRAWN + 1;
    struct world_trail line = pen_trail(context->pen, 1.2f, faded(COLOR_STROKE, 0.22f));
    for (size_t i = 0; i + 1 < track.row_count; i += stride) {
        pen_trail_to(&line, track.rows[i].unit.position);
    }
    pen_trail_to(&line, track.rows[track.row_count - 1].unit.position);
    pen_trail_end(&line);
}

void draw_logged_fleet(const struct draw_context *context) {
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
