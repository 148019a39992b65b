#include <keel/base.h>

_Static_assert(sizeof(vec3s) == 3 * sizeof(float), "bindings take a vec3s for three floats");

int keel_version(void) {
    return KEEL_VERSION;
}

const char *keel_status_text(keel_status status) {
    switch (status) {
    case KEEL_OK:
        return "no error";
    case KEEL_ERROR_NOT_FINITE:
        return "an input is NaN or infinite";
    case KEEL_ERROR_TOO_LARGE:
        return "a coordinate or size is beyond 1e32";
    case KEEL_ERROR_ARGUMENT:
        return "an argument is null or out of range";
    case KEEL_ERROR_NO_MEMORY:
        return "out of memory";
    case KEEL_ERROR_NO_UNIT:
        return "the fleet has no such unit";
    case KEEL_ERROR_LEADER:
        return "that leader follows this unit, or is moved by the game";
    case KEEL_ERROR_QUEUE_FULL:
        return "1000 routes are queued already";
    case KEEL_ERROR_DAMAGED_SAVE:
        return "the bytes are not a whole saved fleet";
    case KEEL_ERROR_NEWER_SAVE:
        return "a newer keel saved this fleet";
    case KEEL_ERROR_OTHER_LAND:
        return "the fleet was saved with other land";
    }
    return "unknown status";
}
