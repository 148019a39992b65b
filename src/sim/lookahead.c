#include "lookahead.h"

#include <string.h>

/* A tick costs several times as much when the shell must be led. */
enum { TICKS_PER_FRAME = 6000, LED_TICKS_PER_FRAME = 1500 };

static const double SECONDS_WITHOUT_A_ROUTE = 10;
static const double LONGEST_PAGE = (double)LONGEST_RUN_TICKS / TICKS_PER_SECOND;

/* In seconds. */
struct pages {
    double first_length, length;
    double end; /* the page that holds this time is the last; infinite if something repeats */
};

/* A page for each lap, or for several if they are too quick to follow. */
static struct pages pages_of_laps(const struct plan *ship, int at_end) {
    const double lap = keel_passage_period(ship->passage);
    const double length = fmin(lap * ceil(1 / lap), LONGEST_PAGE);
    const double first_end = at_end == KEEL_END_PINGPONG
                                 ? keel_passage_time_at(ship->passage, 0, true)
                                 : keel_passage_arrival(ship->passage);
    const bool makes_a_page = first_end >= 1 && first_end <= LONGEST_PAGE;
    return (struct pages){makes_a_page ? first_end : length, length, HUGE_VAL};
}

/* Where the ship stops, a page is long enough for every unit to arrive or to sail a lap. */
static struct pages pages_of(const struct planned_scene *planned) {
    if (keel_passage_period(planned->ship.passage) > 0) {
        return pages_of_laps(&planned->ship, planned->scene.ship.at_end);
    }
    double longest = 0;
    bool repeats = false;
    for (int unit = UNIT_SHIP; unit < (int)planned->scene.target_count; unit++) {
        const struct plan *plan = planned_plan(planned, unit);
        if (plan) {
            const double lap = keel_passage_period(plan->passage);
            longest = fmax(longest, lap > 0 ? fmax(lap, 1) : keel_passage_arrival(plan->passage));
            repeats |= lap > 0;
        }
    }
    const double length = longest > 0 ? fmin(longest, LONGEST_PAGE) : SECONDS_WITHOUT_A_ROUTE;
    return (struct pages){length, length, repeats || longest == 0 ? HUGE_VAL : longest};
}

static int64_t page_end(struct pages pages, double page) {
    return page < 0 ? 0
                    : llround(ceil((pages.first_length + page * pages.length) * TICKS_PER_SECOND -
                                   1e-6));
}

/* A page holds its last tick, and the next begins there. */
static void choose_page(const struct planned_scene *planned, int64_t tick, int64_t *first,
                        int64_t *length) {
    const struct pages pages = pages_of(planned);
    tick = (int64_t)fmin((double)tick, ticks_until(pages.end));
    const double before = tick_seconds(tick - 1) - pages.first_length;
    double page = before < 0 ? 0 : floor(before / pages.length);
    page += page_end(pages, page) < tick && pages.end > pages.first_length;
    *first = page_end(pages, page - 1);
    *length = page_end(pages, page) > *first ? page_end(pages, page) - *first : 1;
}

static size_t bin_of(const struct timeline *timeline, int64_t tick) {
    return (size_t)lround(timeline_share(timeline, tick) * (TIMELINE_BINS - 1));
}

static void mark(struct timeline *timeline, const struct salvo *salvo) {
    if (salvo->tick >= timeline->first && salvo->tick <= timeline->first + timeline->length) {
        timeline->marked[battery_index(salvo->side)][bin_of(timeline, salvo->tick)] = true;
    }
}

static void take_over(struct lookahead *lookahead, const struct voyage *voyage) {
    lookahead->next_tick = voyage->tick;
    lookahead->batteries = voyage->batteries;
    for (size_t age = 0; age < voyage->salvo_count; age++) {
        if (voyage_salvo(voyage, age)->tick == voyage->tick) {
            mark(&lookahead->timeline, voyage_salvo(voyage, age));
        }
    }
    lookahead->timeline.complete = false;
}

void lookahead_restart(struct lookahead *lookahead, const struct planned_scene *planned,
                       const struct checkpoints *checkpoints, int64_t tick) {
    struct timeline *timeline = &lookahead->timeline;
    choose_page(planned, tick, &timeline->first, &timeline->length);
    memset(timeline->marked, 0, sizeof timeline->marked);
    const struct voyage *from = checkpoint_before(checkpoints, timeline->first);
    const bool out_of_reach = timeline->first - from->tick > LONGEST_RUN_TICKS;
    take_over(lookahead, out_of_reach ? checkpoint_before(checkpoints, tick) : from);
}

void lookahead_follow(struct lookahead *lookahead, const struct planned_scene *planned,
                      const struct checkpoints *checkpoints, int64_t tick) {
    int64_t first = 0;
    int64_t length = 0;
    choose_page(planned, tick, &first, &length);
    if (first != lookahead->timeline.first) {
        lookahead_restart(lookahead, planned, checkpoints, tick);
    }
}

void lookahead_note_edit(struct lookahead *lookahead, const struct voyage *edit) {
    struct timeline *timeline = &lookahead->timeline;
    for (size_t bin = bin_of(timeline, edit->tick) + 1; bin < TIMELINE_BINS; bin++) {
        timeline->marked[0][bin] = timeline->marked[1][bin] = false;
    }
    if (lookahead->next_tick > edit->tick) {
        take_over(lookahead, edit);
    }
}

void lookahead_advance(struct lookahead *lookahead, const struct planned_scene *planned,
                       const struct checkpoints *checkpoints) {
    const int engaged = planned->scene.engaged;
    const int64_t last = lookahead->timeline.first + lookahead->timeline.length;
    if (engaged == NO_TARGET && lookahead->next_tick <= last) {
        lookahead->next_tick = last + 1;
    }
    const bool leads = engaged != NO_TARGET && planned_plan(planned, engaged);
    for (int left = leads ? LED_TICKS_PER_FRAME : TICKS_PER_FRAME;
         left > 0 && lookahead->next_tick <= last; left--) {
        if (checkpoints->has_edit && checkpoints->edit.tick == lookahead->next_tick) {
            take_over(lookahead, &checkpoints->edit);
        }
        struct salvo salvo;
        if (batteries_fire(&lookahead->batteries, planned, lookahead->next_tick++, &salvo)) {
            mark(&lookahead->timeline, &salvo);
        }
    }
    lookahead->timeline.complete = lookahead->next_tick > last;
}
