/* Where keel gets its memory. By default, from malloc. */
#ifndef KEEL_MEMORY_H
#define KEEL_MEMORY_H

#include <keel/base.h>

KEEL_BEGIN_DECLS

typedef struct keel_allocator {
    /* `size` bytes, above 0, aligned as malloc's are; or NULL, for KEEL_ERROR_NO_MEMORY. */
    void *(*allocate)(void *context, size_t size);
    /* Is given each block back once, with the size that was asked for. */
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} keel_allocator;

/* Keeps a copy of `allocator`; NULL goes back to malloc. After an error, nothing has changed.
 *
 * This is keel's only global state, and it has no lock. Set it while no other thread is in keel
 * and nothing that keel made is alive, as at start-up. Its two functions then run on whichever
 * thread makes or destroys something, so if several do, they must be safe to call at once. */
KEEL_API keel_status keel_set_allocator(const keel_allocator *allocator);

KEEL_END_DECLS

#endif
