/* An allocator for keel that counts what it holds. */
#ifndef TESTS_HELD_H
#define TESTS_HELD_H

#include <keel/keel.h>

#include <stdlib.h>

static size_t bytes_held;

static inline void *counted_allocate(__attribute__((unused)) void *context, size_t size) {
    bytes_held += size;
    return malloc(size);
}

static inline void counted_release(__attribute__((unused)) void *context, void *memory,
                                   size_t size) {
    bytes_held -= size;
    free(memory);
}

#endif
