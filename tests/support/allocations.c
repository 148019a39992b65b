#include "allocations.h"

#include <stdbool.h>
#include <stdint.h>

static size_t made, bytes;
static size_t failing = SIZE_MAX;

size_t allocations_made(void) {
    return made;
}

size_t allocated_bytes(void) {
    return bytes;
}

void fail_allocation_after(size_t successes) {
    failing = made + successes;
}

void stop_failing_allocations(void) {
    failing = SIZE_MAX;
}

static bool permit(size_t size) {
    bytes += size;
    return made++ != failing;
}

/* The linker's --wrap gives the symbol names. */
void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *block, size_t size) __asm__("__real_realloc");
void *counted_malloc(size_t size) __asm__("__wrap_malloc");
void *counted_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *counted_realloc(void *block, size_t size) __asm__("__wrap_realloc");

void *counted_malloc(size_t size) {
    return permit(size) ? real_malloc(size) : NULL;
}

void *counted_calloc(size_t count, size_t size) {
    return permit(count * size) ? real_calloc(count, size) : NULL;
}

void *counted_realloc(void *block, size_t size) {
    return permit(size) ? real_realloc(block, size) : NULL;
}
