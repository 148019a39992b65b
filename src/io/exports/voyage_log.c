#include "voyage_log.h"

#include "planned_scene.h"

/* A voyage of more than an hour gets its rows farther apart. */
static const double ROW_SECONDS = 0.1, MAX_STEPS = 36000;

/* Always with the same decimals, since `check` takes a log's rounding from them. */
static void write_vector(FILE *stream, vec3s vector) {
    fprintf(stream, ",%.6f,%.6f,%.6f", vector.x + 0.0, vector.y + 0.0, vector.z + 0.0);
}

static void write_row(FILE *stream, const struct planned_scene *planned, double seconds) {
    const keel_pose ship = planned_motion(planned, scene_ship(&planned->scene, 0), seconds).pose;
    fprintf(stream, "%.6f", seconds);
    write_vector(stream, ship.position);
    write_vector(stream, ship.heading);
    if (planned->scene.target_count == 0) {
        fputs(",,,,\n", stream);
        return;
    }
    const int engaged =
        planned_engaged(planned, scene_ship(&planned->scene, 0),
                        (int64_t)fmin(seconds * TICKS_PER_SECOND + 1e-6, LAST_TICK));
    const int unit = engaged == NO_UNIT ? scene_target(&planned->scene, 0) : engaged;
    const vec3s target = planned_motion(planned, unit, seconds).pose.position;
    write_vector(stream, target);
    fprintf(stream, ",%s\n", keel_side_name(keel_side_beyond_rounding(ship, target)));
}

void voyage_log_write(FILE *stream, const void *subject) {
    const struct planned_scene *planned = subject;
    const struct planned_unit *ship = planned->units[scene_ship(&planned->scene, 0)];
    const struct orders_so_far *last = &ship->steps[ship->step_count - 1];
    const keel_passage *passage = last->passage;
    const double arrival =
        fmax(last->is_sunk ? 0 : keel_passage_arrival(passage), tick_seconds(last->tick));
    /* The last row's time is one that six decimals hold, and no later than the arrival. */
    const double end = floor((arrival > 0 ? arrival : keel_passage_period(passage)) * 1e6) / 1e6;
    const double step = fmax(ROW_SECONDS, end / MAX_STEPS);
    fputs("# axes: unity\ntime,x,y,z,hx,hy,hz,tx,ty,tz,side\n", stream);
    for (int i = 0; i < MAX_STEPS && i * step < end - 1e-6; i++) {
        write_row(stream, planned, i * step);
    }
    write_row(stream, planned, end);
}
