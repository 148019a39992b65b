/* Posts are set along the stroke, each at the first point `jitter` away from the one before, so a
 * scribble smaller than that holds one post at most. Keeping only the posts would also thin a clean
 * stroke and cut its corners. So points go only around a post where the hand wavers. */
#include <keel/jitter.h>

#include "../core/ends.h"

/* The cosines of the widest angles: of a step from its leg, and of an end from the way it came. */
static const double STEADY = 0.5;
static const double STRAIGHT_ON = 0.97;

/* Points of a stroke, read from either end. */
struct walk {
    const vec3s *first;
    ptrdiff_t stride;
    size_t count;
    double jitter;
};

static struct xz walk_point(const struct walk *walk, size_t i) {
    return xz_of(walk->first[(ptrdiff_t)i * walk->stride]);
}

static struct xz move_between(const struct walk *walk, size_t from, size_t to) {
    return xz_sub(walk_point(walk, to), walk_point(walk, from));
}

/* The first point after `post` that is `jitter` away from it, or else the last. */
static size_t next_post(const struct walk *walk, size_t post) {
    const struct xz centre = walk_point(walk, post);
    size_t i = post;
    while (i + 1 < walk->count &&
           xz_distance2(centre, walk_point(walk, i)) < walk->jitter * walk->jitter) {
        i++;
    }
    return i;
}

/* Standing still counts as going along. */
static bool goes_along(struct xz step, struct xz way, double cosine) {
    const double step2 = xz_dot(step, step);
    return step2 == 0 || xz_dot(step, way) > cosine * sqrt(step2 * xz_dot(way, way));
}

static bool all_go_along(const struct walk *walk, size_t from, size_t to, struct xz way,
                         double cosine) {
    for (size_t i = from; i < to; i++) {
        if (!goes_along(move_between(walk, i, i + 1), way, cosine)) {
            return false;
        }
    }
    return true;
}

/* Where a stroke really starts, and the next point to keep: the same, unless there was a hook. */
struct start {
    size_t tip, next;
};

/* Of the points within `jitter` of the first, those that lead straight into the rest of the stroke
 * are no hook. The tip still shakes a little, so a whole step of `jitter` sets the heading there.
 */
static struct start find_start(const struct walk *walk, bool keep_first) {
    const size_t outside = next_post(walk, 0);
    size_t tip = outside - 1;
    if (all_go_along(walk, 0, tip, move_between(walk, tip, outside), STRAIGHT_ON)) {
        return (struct start){0, 0};
    }
    const struct xz way = move_between(walk, tip, next_post(walk, tip));
    while (tip > 0 &&
           (keep_first || goes_along(move_between(walk, tip - 1, tip), way, STRAIGHT_ON))) {
        tip--;
    }
    return (struct start){tip, next_post(walk, tip)};
}

static bool is_leg(const struct walk *walk, size_t from, size_t to) {
    return all_go_along(walk, from, to, move_between(walk, from, to), STEADY);
}

/* Whether the way from one point to another is more than two steady legs and their corner. */
static bool wavers(const struct walk *walk, size_t from, size_t to) {
    size_t corner = from;
    double widest2 = 0;
    for (size_t i = from + 1; i < to; i++) {
        const double gap2 =
            xz_segment_distance2(walk_point(walk, i), walk_point(walk, from), walk_point(walk, to));
        if (gap2 > widest2) {
            widest2 = gap2;
            corner = i;
        }
    }
    return !is_leg(walk, from, corner) || !is_leg(walk, corner, to);
}

static size_t drop_pauses(const struct walk *walk, size_t first_index, size_t *kept) {
    size_t count = 0;
    size_t post = 0;
    size_t next = next_post(walk, 0);
    bool wavers_at_post = false;
    kept[count++] = first_index;
    while (post < next) {
        const size_t after = next_post(walk, next);
        const bool wavers_at_next = wavers(walk, post, after);
        for (size_t i = wavers_at_post || wavers_at_next ? next : post + 1; i <= next; i++) {
            kept[count++] = first_index + i;
        }
        wavers_at_post = wavers_at_next;
        post = next;
        next = after;
    }
    return count;
}

static size_t drop_hooks_and_pauses(const struct walk *whole, bool keep_first, size_t *kept) {
    const struct start start = find_start(whole, keep_first);
    const size_t last = whole->count - 1;
    const struct start end = find_start(
        &(struct walk){whole->first + last, -1, whole->count - start.tip, whole->jitter}, false);
    size_t count = 0;
    kept[count++] = start.tip;
    if (start.next + end.next <= last) {
        const struct walk middle = {whole->first + start.next, 1,
                                    whole->count - start.next - end.next, whole->jitter};
        count -= start.next == start.tip;
        count += drop_pauses(&middle, start.next, kept + count);
    }
    if (kept[count - 1] < last - end.tip) {
        kept[count++] = last - end.tip;
    }
    return count;
}

static bool leaves_its_start(const struct walk *walk) {
    const struct xz move = move_between(walk, 0, next_post(walk, 0));
    return xz_dot(move, move) >= walk->jitter * walk->jitter;
}

keel_status keel_drop_jitter(const vec3s *stroke, size_t count, double jitter, bool keep_first,
                             size_t *kept, size_t *kept_count) {
    if (!kept_count || (count > 0 && !kept)) {
        return KEEL_ERROR_ARGUMENT;
    }
    *kept_count = 0;
    const keel_status status =
        first_error(keel_internal_check_size(jitter), keel_internal_check_points(stroke, count));
    if (status != KEEL_OK) {
        return status;
    }
    if (jitter * jitter == 0 || count < 2) {
        for (; *kept_count < count; ++*kept_count) {
            kept[*kept_count] = *kept_count;
        }
        return KEEL_OK;
    }
    const struct walk whole = {stroke, 1, count, jitter};
    if (!leaves_its_start(&whole)) {
        kept[(*kept_count)++] = 0;
        return KEEL_OK;
    }
    *kept_count = drop_hooks_and_pauses(&whole, keep_first, kept);
    return KEEL_OK;
}
