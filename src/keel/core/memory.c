#include <keel/memory.h>

#include "internal.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef _MSC_VER
#include <intrin.h>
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
    const size_t doubled = needed < 48 ? 96 : 2 * needed;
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
