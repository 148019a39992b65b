/* What every stage uses: checks of input, memory, and distances on the ground. */
#include "internal.h"

#include <keel/ground.h>
#include <keel/memory.h>

#include <stdlib.h>
#include <string.h>

keel_status keel_internal_check_points(const vec3s *points, size_t count) {
    if (count > 0 && !points) {
        return KEEL_ERROR_ARGUMENT;
    }
    for (size_t i = 0; i < count; i++) {
        /* One test per point: the sum is NaN or large whenever a part is. */
        const vec3s p = points[i];
        if (fabsf(p.x) + fabsf(p.y) + fabsf(p.z) < (float)KEEL_MAX_COORDINATE) {
            continue;
        }
        if (!isfinite(p.x) || !isfinite(p.y) || !isfinite(p.z)) {
            return KEEL_ERROR_NOT_FINITE;
        }
        if (larger(fabsf(p.x), larger(fabsf(p.y), fabsf(p.z))) > (float)KEEL_MAX_COORDINATE) {
            return KEEL_ERROR_TOO_LARGE;
        }
    }
    return KEEL_OK;
}

keel_status keel_internal_check_cubics(const keel_cubic *curves, size_t count) {
    return keel_internal_check_points((const vec3s *)curves, 4 * count);
}

#ifdef _MSC_VER
#define ADD_AT_ONCE(count, by) (_InterlockedExchangeAdd(count, by) + (by))
#else
#define ADD_AT_ONCE(count, by) __atomic_add_fetch(count, by, __ATOMIC_ACQ_REL)
#endif

/* All zero while the C library's is in use. */
static keel_allocator supplied;

/* Few game allocators can resize, so a block from one starts with its own size. Sixteen bytes for
 * that keep the block's alignment. */
enum { HEADER = 16 };

keel_status keel_set_allocator(const keel_allocator *allocator) {
    if (allocator && (!allocator->allocate || !allocator->release)) {
        return KEEL_ERROR_ARGUMENT;
    }
    supplied = allocator ? *allocator : (keel_allocator){0};
    return KEEL_OK;
}

static size_t size_of(const void *memory) {
    size_t size = 0;
    memcpy(&size, (const char *)memory - HEADER, sizeof size);
    return size;
}

void *keel_internal_allocate(size_t size) {
    if (!supplied.allocate) {
        return malloc(size);
    }
    char *block =
        size <= SIZE_MAX - HEADER ? supplied.allocate(supplied.context, HEADER + size) : NULL;
    if (!block) {
        return NULL;
    }
    memcpy(block, &size, sizeof size);
    return block + HEADER;
}

void *keel_internal_zeroed(size_t count, size_t size) {
    if (!supplied.allocate) {
        return calloc(count, size);
    }
    void *memory =
        size == 0 || count <= SIZE_MAX / size ? keel_internal_allocate(count * size) : NULL;
    return memory ? memset(memory, 0, count * size) : NULL;
}

void *keel_internal_resize(void *memory, size_t size) {
    if (!supplied.allocate) {
        return realloc(memory, size);
    }
    void *moved = keel_internal_allocate(size);
    if (moved && memory) {
        memcpy(moved, memory, size < size_of(memory) ? size : size_of(memory));
        keel_internal_free(memory);
    }
    return moved;
}

void keel_internal_free(void *memory) {
    if (!supplied.allocate) {
        free(memory);
    } else if (memory) {
        supplied.release(supplied.context, (char *)memory - HEADER, HEADER + size_of(memory));
    }
}

void *keel_internal_reserve(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (needed <= *capacity) {
        return items;
    }
    if (needed > SIZE_MAX / 2 / item_size) {
        return NULL;
    }
    const size_t doubled = needed < 2048 / item_size ? 4096 / item_size : 2 * needed;
    void *grown = keel_internal_resize(items, doubled * item_size);
    if (grown) {
        *capacity = doubled;
    }
    return grown;
}

/* NOLINTBEGIN(readability-non-const-parameter): the builtin writes through it. */
void keel_internal_add_user(long *users) {
    ADD_AT_ONCE(users, 1);
}

bool keel_internal_drop_user(long *users) {
    return ADD_AT_ONCE(users, -1) == 0;
}
/* NOLINTEND(readability-non-const-parameter) */

vec3s keel_to_ground(vec3s point) {
    return (vec3s){{point.x, 0.0f, point.z}};
}

static keel_nearest nearest_at(struct xz point, struct xz foot) {
    return (keel_nearest){xz_rounded(foot), sqrt(xz_distance2(point, foot))};
}

static keel_nearest nearest(struct xz point, struct xz a, struct xz b, bool between_ends) {
    const struct xz edge = xz_sub(b, a);
    const struct xz offset = xz_sub(point, a);
    const double length2 = xz_dot(edge, edge);
    const double along = xz_dot(offset, edge);
    if (!isfinite(along)) {
        return (keel_nearest){.distance = NAN};
    }
    if (length2 == 0 || (between_ends && along <= 0)) {
        return nearest_at(point, a);
    }
    if (between_ends && along >= length2) {
        return nearest_at(point, b);
    }
    /* The cross product is exactly 0 on the line, where the distance to a rounded foot is not. */
    return (keel_nearest){xz_rounded(xz_step(a, edge, along / length2)),
                          fabs(xz_cross(edge, offset)) / sqrt(length2)};
}

keel_nearest keel_nearest_on_line(vec3s point, vec3s a, vec3s b) {
    return nearest(xz_of(point), xz_of(a), xz_of(b), false);
}

keel_nearest keel_nearest_on_segment(vec3s point, vec3s a, vec3s b) {
    return nearest(xz_of(point), xz_of(a), xz_of(b), true);
}
