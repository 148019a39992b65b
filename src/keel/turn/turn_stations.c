#include "turn_stations.h"

#include "tightness.h"

#include <stdint.h>

struct layout {
    double spacing; /* in radii */
    size_t margin;  /* stations on each side of a fault: room to come about, and to swing wide */
    size_t most;
};

static const struct layout DENSE = {1.0 / 3, 14, 8000};
static const struct layout SPARSE = {1, 3, SIZE_MAX};

/* A fault this many radii from a ring's seam may need another heading there. */
static const double SEAM_ROOM = 1.5;

/* Stretches of `at` that break the limit, rising. A corner or a gap is one of no length. */
struct faults {
    struct interval *items;
    size_t count, capacity;
    bool out_of_memory;
};

static void add_fault(struct faults *faults, double from, double to) {
    struct interval *items =
        keel_internal_reserve(faults->items, &faults->capacity, faults->count + 1, sizeof *items);
    if (!items) {
        faults->out_of_memory = true;
        return;
    }
    faults->items = items;
    items[faults->count++] = (struct interval){from, to};
}

/* Rounding alone turns each handle by up to a float's step over its length. */
static bool is_corner(struct xz in, struct xz out, double step) {
    const double rounding = 2 * step * (1 / xz_length(in) + 1 / xz_length(out));
    return !in_line(in, out, smaller(rounding + FLT_EPSILON, WIDEST_KINK));
}

static bool is_gap(const keel_cubic *before, const keel_cubic *after) {
    return xyz_length(xyz_between(before->control[3], after->control[0])) > 0;
}

static void find_inner_faults(const struct turn_task *task, struct faults *faults) {
    const keel_cubic *curves = task->track.curves;
    /* A heading that is given has no rounding, like a very long handle. */
    struct xz in = xz_scale(task->start_heading, KEEL_MAX_COORDINATE);
    double in_at = 0;
    for (size_t i = 0; i < task->track.count; i++) {
        const double at = (double)i;
        const struct xz out = keel_internal_ground_handle(&curves[i], false);
        if (i > 0 && is_gap(&curves[i - 1], &curves[i])) {
            add_fault(faults, in_at, at);
        }
        if (xz_is_zero(out)) {
            continue;
        }
        if (!xz_is_zero(in) && is_corner(in, out, float_step(xz_reach(curves[i].control, 4)))) {
            add_fault(faults, in_at, at);
        }
        const struct tight_parts tight = keel_internal_tight_parts(&curves[i], task->limit.radius);
        for (size_t k = 0; k < tight.count; k++) {
            add_fault(faults, at + tight.parts[k].from, at + tight.parts[k].to);
        }
        in = keel_internal_ground_handle(&curves[i], true);
        in_at = at + 1;
    }
}

static bool seam_needs_work(const struct turn_task *task, const struct faults *faults) {
    const struct track track = task->track;
    const double room = SEAM_ROOM * task->limit.radius;
    const struct xz in = keel_internal_track_handle(track, true);
    if (is_gap(&track.curves[track.count - 1], track.curves) ||
        (!xz_is_zero(in) && is_corner(in, keel_internal_track_handle(track, false),
                                      float_step(xz_reach(track.curves->control, 4))))) {
        return true;
    }
    return faults->count > 0 &&
           (faults->items[0].from <= keel_internal_track_step(track, 0, room) ||
            faults->items[faults->count - 1].to >=
                keel_internal_track_step(track, (double)track.count, -room));
}

static struct faults find_faults(const struct turn_task *task) {
    struct faults faults = {0};
    find_inner_faults(task, &faults);
    if (task->closed && seam_needs_work(task, &faults)) {
        faults.count = 0;
        add_fault(&faults, 0, 0);
        find_inner_faults(task, &faults);
        add_fault(&faults, (double)task->track.count, (double)task->track.count);
    }
    return faults;
}

static bool add_station(const struct turn_task *task, struct stations *stations, double at,
                        enum link link) {
    struct station *items = keel_internal_reserve(stations->items, &stations->capacity,
                                                  stations->count + 1, sizeof *items);
    if (!items) {
        return false;
    }
    stations->items = items;
    struct station *station = &items[stations->count++];
    const bool is_seam = task->closed && at == (double)task->track.count;
    *station = (struct station){at, 0, keel_internal_track_point(task->track, is_seam ? 0 : at),
                                link, keel_internal_track_heading(task->track, at)};
    if (station > items) {
        station->along =
            station[-1].along + xz_length(xz_between(station[-1].position, station->position));
    }
    return true;
}

/* Where the stations for a fault begin, which is no earlier than `reached`. */
static double lead_in(const struct turn_task *task, struct layout layout, double fault,
                      double reached) {
    const double stride = -layout.spacing * task->limit.radius;
    double at = fault;
    for (size_t i = 0; i < layout.margin && at > reached; i++) {
        at = keel_internal_track_step(task->track, at, stride);
    }
    return keel_internal_track_step(task->track, at, stride) > reached ? at : reached;
}

static bool lay_out(const struct turn_task *task, const struct faults *faults, struct layout layout,
                    struct stations *stations) {
    const double end = (double)task->track.count;
    const struct interval *fault = faults->items;
    const struct interval *const faults_end = fault + faults->count;
    size_t owed = 0; /* stations still due after the last fault */
    double at = 0;
    stations->count = 0;
    bool added = add_station(task, stations, 0, LINK_LEGAL);
    while (added && at < end && stations->count <= layout.most) {
        double next = at;
        enum link link = LINK_DISTANT;
        if (owed == 0) {
            next = fault < faults_end ? lead_in(task, layout, fault->from, at) : end;
            owed = 2 * layout.margin;
        }
        if (next == at) {
            next = keel_internal_track_step(task->track, at, layout.spacing * task->limit.radius);
            link = fault < faults_end && fault->from <= next ? LINK_BROKEN : LINK_LEGAL;
            owed = link == LINK_BROKEN ? layout.margin : owed - 1;
        }
        while (fault < faults_end && fault->to < next) {
            fault++;
        }
        at = next;
        added = add_station(task, stations, at, link);
    }
    return added;
}

static void find_trends(struct stations *stations) {
    const size_t reach = stations->sparse ? 1 : 2;
    struct station *items = stations->items;
    for (size_t i = 0; i < stations->count; i++) {
        size_t low = i;
        size_t high = i;
        for (size_t k = 0; k < reach; k++) {
            low -= low > 0 && items[low].link != LINK_DISTANT;
            high += high + 1 < stations->count && items[high + 1].link != LINK_DISTANT;
        }
        items[i].trend = xz_unit(xz_between(items[low].position, items[high].position));
    }
}

bool keel_internal_set_stations(const struct turn_task *task, struct stations *stations) {
    *stations = (struct stations){0};
    const struct faults faults = find_faults(task);
    bool done = !faults.out_of_memory;
    if (done && faults.count > 0) {
        done = lay_out(task, &faults, DENSE, stations);
        stations->sparse = stations->count > DENSE.most;
        if (done && stations->sparse) {
            done = lay_out(task, &faults, SPARSE, stations);
        }
        find_trends(stations);
    }
    keel_internal_free(faults.items);
    return done;
}
