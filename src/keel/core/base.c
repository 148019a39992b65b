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
    }
    return "unknown status";
}
