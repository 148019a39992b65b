/* Speed and turn rate against time. Each curve has the colour of the limit that holds it there,
 * and the limits themselves are thin lines of the same colours. */
#include "evidence.h"
#include "ui_state.h"
#include "world.h"

enum { MAX_COLUMNS = 1024 };

static const float HEADING_HEIGHT = 20;
static const float AXIS_WIDTH = 44;
static const float NARROWEST_ALIGNED = 380;
static const float NARROWEST_BESIDE = 220;

/* In degrees a second. A sharper turn runs off the plot, rather than flatten all the rest. */
static const double MOST_TURN_SHOWN = 120;

static const char *const LIMIT_NAMES[LIMIT_COUNT] = {
    "", "ordered speed", "acceleration", "turn acceleration", "its line", "radius", "rudder"};

static SDL_Color limit_color(enum limit limit) {
    const SDL_Color colors[LIMIT_COUNT] = {COLOR_MUTED,  COLOR_ROUTE, COLOR_WAYPOINT,
                                           COLOR_HANDLE, COLOR_FOAM,  COLOR_WAYPOINT,
                                           COLOR_HANDLE};
    return colors[limit];
}

/* Too large for a browser's stack. */
static struct steerage own[MAX_COLUMNS + 1];
static struct steerage nimble[MAX_COLUMNS + 1];

struct strip {
    struct canvas *canvas;
    SDL_FRect box, words;
    int columns;
    bool is_of_turns;
    double low, high;
};

void plot_lay_out(struct widgets *widgets, const struct ui_state *state, SDL_FRect track) {
    const SDL_FRect room = state->layout.plot;
    if (room.h == 0) {
        return;
    }
    if (track.w < NARROWEST_ALIGNED) {
        track = (SDL_FRect){room.x + AXIS_WIDTH, 0, fmaxf(room.w - AXIS_WIDTH - 14, 1)};
    }
    widgets_add(widgets, WIDGET_SURFACE, room)->color = COLOR_PANEL;
    struct widget *plot =
        widgets_add(widgets, WIDGET_PLOT, (SDL_FRect){track.x, room.y + 2, track.w, room.h - 6});
    plot->extent = room.w - track.x - track.w - 24;
    plot->tip =
        "Each curve has the colour of the limit that holds it, and thin lines are the limits. With "
        "Compare, pink is the ship with no slowing and an instant rudder. Drag to scrub.";
    plot->command = (struct command){DO_SCRUB};
    plot->plotted = (struct plotted){state->planned, state->nimble, state->unit,
                                     state->moment->seconds, tick_seconds(state->timeline->length)};
}

/* A heading that snaps between two columns has no curvature at either, so its mean rate is shown.
 */
static void sample(struct steerage *samples, int columns, const struct planned_scene *planned,
                   const struct plotted *plotted) {
    const double step = plotted->end / columns;
    double last_rate = 0;
    for (int i = 0; i <= columns; i++) {
        samples[i] = steerage_at(planned, plotted->unit, i * step);
        const vec3s from = samples[i - (i > 0)].heading;
        const vec3s to = samples[i].heading;
        const double mean =
            glm_deg(atan2f(from.x * to.z - from.z * to.x, from.x * to.x + from.z * to.z)) / step;
        const double rate = samples[i].turn_rate;
        samples[i].turn_rate = fabs(mean) > 2 * fmax(fabs(rate), fabs(last_rate)) + 1 ? mean : rate;
        last_rate = rate;
    }
}

static vec2s place_on(const struct strip *strip, int column, double value) {
    const double share = SDL_clamp((value - strip->low) / (strip->high - strip->low), 0, 1);
    return xy(strip->box.x + strip->box.w * (float)column / (float)strip->columns,
              strip->box.y + strip->box.h * (float)(1 - share));
}

static double value_of(const struct strip *strip, const struct steerage *sample) {
    return strip->is_of_turns ? sample->turn_rate : sample->speed;
}

static enum limit limit_of(const struct strip *strip, const struct steerage *sample) {
    return strip->is_of_turns ? sample->on_turn : sample->on_speed;
}

/* Each strip has two: the ordered speed and the turn's; or the hardest turn to each side. */
static void draw_limit(const struct strip *strip, bool is_second) {
    const enum limit limit = strip->is_of_turns ? LIMIT_RADIUS
                             : is_second        ? LIMIT_TURN_ACCELERATION
                                                : LIMIT_ORDERED_SPEED;
    struct trail trail = {strip->canvas, 1, faded(limit_color(limit), 0.45f)};
    for (int i = 0; i <= strip->columns; i++) {
        const double value = limit == LIMIT_RADIUS          ? own[i].hardest_turn
                             : limit == LIMIT_ORDERED_SPEED ? own[i].ordered_speed
                                                            : own[i].turning_speed;
        if (value > 0 && value <= strip->high) {
            trail_to(&trail, place_on(strip, i, strip->is_of_turns && is_second ? -value : value));
        } else {
            trail_end(&trail);
        }
    }
    trail_end(&trail);
}

static void draw_curve(const struct strip *strip, const struct steerage *samples) {
    struct trail trail = {strip->canvas, samples == own ? 2.2f : 1.1f, faded(COLOR_FAULT, 0.8f)};
    for (int i = 0; i <= strip->columns; i++) {
        trail_to(&trail, place_on(strip, i, value_of(strip, &samples[i])));
        trail.color = samples == own ? limit_color(limit_of(strip, &own[i])) : trail.color;
    }
    trail_end(&trail);
}

/* The figure now, and the limits that ever hold, with the present one on a chip. They wrap; or on a
 * single line, only the present one is named. */
static void draw_words(const struct strip *strip, struct phrase title, enum limit present) {
    struct canvas *canvas = strip->canvas;
    const SDL_FRect room = strip->words;
    const bool wraps = room.h > 2 * HEADING_HEIGHT;
    unsigned holding = 1U << present;
    for (int i = 0; i <= strip->columns && (wraps || room.w > 520); i++) {
        holding |= 1U << limit_of(strip, &own[i]);
    }
    SDL_FRect chip = {room.x, room.y, room.w, HEADING_HEIGHT - 3};
    text_draw(canvas, chip, ALIGN_LEFT, TEXT_BODY, COLOR_TEXT, title.text);
    chip.w = wraps ? room.w : fmaxf(text_width(canvas->atlas, TEXT_BODY, title.text) + 8, 170);
    for (enum limit limit = LIMIT_NONE + 1; limit < LIMIT_COUNT; limit++) {
        if (!(holding >> limit & 1)) {
            continue;
        }
        chip.x += chip.w + 3;
        chip.w = text_width(canvas->atlas, TEXT_SMALL, LIMIT_NAMES[limit]) + 10;
        if (wraps && chip.x + chip.w > room.x + room.w) {
            chip = (SDL_FRect){room.x, chip.y + HEADING_HEIGHT + 1, chip.w, chip.h};
        }
        canvas_rounded(canvas, chip, 4, limit == present ? limit_color(limit) : COLOR_CARD);
        text_draw(canvas, chip, ALIGN_CENTER, TEXT_SMALL,
                  limit == present ? COLOR_PANEL : limit_color(limit), LIMIT_NAMES[limit]);
    }
}

static void draw_strip(struct strip strip, const struct plotted *plotted, struct phrase title,
                       const struct steerage *now) {
    double most = 0;
    for (int i = 0; i <= strip.columns; i++) {
        const double limit = strip.is_of_turns ? own[i].hardest_turn : own[i].ordered_speed;
        most = fmax(fmax(most, fabs(value_of(&strip, &own[i]))), isfinite(limit) ? limit : 0);
        most = plotted->nimble ? fmax(most, fabs(value_of(&strip, &nimble[i]))) : most;
    }
    most = two_figures(most, most > 0 ? most : 1);
    most = strip.is_of_turns ? SDL_clamp(most, 1, MOST_TURN_SHOWN) : most > 0 ? most : 1;
    strip.high = 1.15 * most;
    strip.low = strip.is_of_turns ? -strip.high : 0;
    canvas_rect(strip.canvas, strip.box, COLOR_LABEL);
    canvas_rect(strip.canvas,
                (SDL_FRect){strip.box.x, roundf(place_on(&strip, 0, 0).y), strip.box.w, 1},
                COLOR_RULE);
    for (int end = 0; end < 2; end++) {
        const double value = end == 0 ? most : strip.is_of_turns ? -most : 0;
        const char *side = !strip.is_of_turns ? "" : end == 0 ? " L" : " R";
        text_draw(strip.canvas,
                  (SDL_FRect){strip.box.x - AXIS_WIDTH, place_on(&strip, 0, value).y - 7,
                              AXIS_WIDTH - 5, 14},
                  ALIGN_RIGHT, TEXT_SMALL, COLOR_MUTED, phrase("%g%s", fabs(value), side).text);
        draw_limit(&strip, end);
    }
    if (plotted->nimble) {
        draw_curve(&strip, nimble);
    }
    draw_curve(&strip, own);
    draw_words(&strip, title, limit_of(&strip, now));
    const float x = strip.box.x + strip.box.w * (float)fmin(plotted->now / plotted->end, 1);
    canvas_rect(strip.canvas, (SDL_FRect){roundf(x), strip.box.y, 1, strip.box.h},
                faded(COLOR_TEXT, 0.5f));
    canvas_disc(strip.canvas, xy(x + 0.5f, place_on(&strip, 0, value_of(&strip, now)).y), 3,
                COLOR_TEXT);
}

void plot_draw(struct canvas *canvas, const struct widget *widget) {
    const struct plotted *plotted = &widget->plotted;
    const struct scene *scene = &plotted->planned->scene;
    const struct steerage now = steerage_at(plotted->planned, plotted->unit, plotted->now);
    const SDL_FRect box = widget->box;
    const float half = floorf(box.h / 2);
    const bool is_beside = widget->extent >= NARROWEST_BESIDE && half > 3 * HEADING_HEIGHT;
    const float above = is_beside ? 6 : HEADING_HEIGHT;
    struct strip strip = {canvas,
                          {box.x, box.y + above, box.w, fmaxf(half - above - 2, 1)},
                          is_beside
                              ? (SDL_FRect){box.x + box.w + 14, box.y + above, widget->extent, half}
                              : (SDL_FRect){box.x, box.y + 1, box.w, HEADING_HEIGHT},
                          (int)glm_clamp(box.w / 2, 1, MAX_COLUMNS)};
    sample(own, strip.columns, plotted->planned, plotted);
    if (plotted->nimble) {
        sample(nimble, strip.columns, plotted->nimble, plotted);
    }
    const bool is_named = scene->ship_count > 1 || !is_ship(scene, plotted->unit);
    draw_strip(strip, plotted,
               phrase("Speed%s%s: %s m/s", is_named ? " of " : "",
                      is_named ? unit_phrase(scene, plotted->unit).text : "",
                      figure(now.speed).text),
               &now);
    strip.box.y += half;
    strip.words.y += half;
    strip.is_of_turns = true;
    draw_strip(strip, plotted,
               phrase("Turn rate: %.1f°/s%s", fabs(now.turn_rate),
                      fabs(now.turn_rate) < 0.05 ? ""
                      : now.turn_rate > 0        ? " left"
                                                 : " right"),
               &now);
}
