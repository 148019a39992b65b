/* A logged unit against a scene's first ship, through its orders: its place, its pace and its
 * heading. */
#ifndef BROADSIDE_ROUTE_CHECK_H
#define BROADSIDE_ROUTE_CHECK_H

#include "log_row.h"
#include "planned_scene.h"
#include "pose_index.h"

/* Of the voyage's length, and in degrees. */
#define ROUTE_TOLERANCE 0.01
#define HEADING_TOLERANCE 5.0

struct route_check {
    const struct planned_scene *planned;
    double length;
    struct pose_index one_way, both_ways, turns;
    bool has_lost_pace;
};

/* Each is 0 if it is within its tolerance, or was not checked. */
struct route_result {
    double off_route, off_pace; /* metres */
    double off_heading;         /* degrees */
};

/* Of the first ship's routes, each once, and as far as it is sailed before the next order. */
double sailed_length(const struct planned_scene *planned);

keel_ending route_ending(const struct planned_scene *planned, const struct route *route);

/* The planned scene must outlast the check. False when out of memory; free the check either way. */
bool route_check_begin(struct route_check *check, const struct planned_scene *planned);
void route_check_free(struct route_check *check);

/* For a finite row with a position. */
struct route_result route_check_row(struct route_check *check, const struct log_row *row);

#endif
