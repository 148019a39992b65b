/* The places where a limited route may leave the given one, or join it again. They are set only
 * near what breaks the limit, so their number does not depend on the route's length. */
#ifndef KEEL_TURN_SEARCH_H
#define KEEL_TURN_SEARCH_H

#include <keel/land.h>

#include "dubins.h"
#include "track.h"

struct turn_extras {
    /* Limits a line that is a little off the start heading (see dubins.h). A plan holds the heading
     * along one, so it needs no limit. */
    double longest_line;
    const keel_land *land; /* for detours to keep clear of, where the curves do; or NULL */
    double clearance;
    /* If not NULL, level poses beside the curves' own ends, to leave from and arrive at. */
    const keel_pose *start, *end;
};

struct turn_task {
    struct track track;
    struct turn_limit limit;
    bool closed;
    struct xz start_heading; /* unit, or zero if it is free */
    struct turn_extras extras;
};

/* The route from the station before. */
enum link {
    LINK_LEGAL,
    LINK_BROKEN, /* too tight somewhere, or it has a corner or a gap */
    LINK_DISTANT /* legal and of any length, so it is always kept */
};

struct station {
    double at;
    double along; /* by straight lines between stations */
    vec3s position;
    enum link link;
    struct xz tangent; /* the route's own heading; zero if it has none */
    struct xz trend;   /* the way that it is going, seen over about a radius */
    double room;       /* to the land, if the task has any */
    double turn;       /* from the line that arrives to the one that leaves */
    double bends[2];   /* to the left and to the right, added up to here: see find_bends */
};

struct stations {
    struct station *items; /* the first and the last are the route's ends */
    size_t count, capacity;
    bool sparse; /* there was so much to mend that they are set wider apart */
};

/* Leaves none if the route is legal. False when out of memory. The caller frees `items`. */
bool keel_internal_set_stations(const struct turn_task *task, struct stations *stations);

/* The cheapest way through the stations: along the route where it is legal, or by Dubins paths. */

/* Takes the way in order, a stretch at a time. `detour` is NULL where the route is kept. Returns
 * false to stop. */
typedef bool stretch_taker(void *taker, const struct station *from, const struct station *to,
                           const struct turn_cubics *detour);

/* There is always a way. False when out of memory, or stopped. */
bool keel_internal_search_turns(const struct turn_task *task, const struct stations *stations,
                                stretch_taker *take, void *taker);

#endif
