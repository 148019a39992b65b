#include "internal.h"

#include <stdint.h>
#include <stdlib.h>

void *keel_internal_allocate(size_t size) {
    return malloc(size);
}

void *keel_internal_zeroed(size_t count, size_t size) {
    return calloc(count, size);
}

void *keel_internal_resize(void *memory, size_t size) {
    return realloc(memory, size);
}

void keel_internal_free(void *memory) {
    free(memory);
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
