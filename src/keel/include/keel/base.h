/* The version, errors, limits and the types that every stage shares. */
#ifndef KEEL_BASE_H
#define KEEL_BASE_H

#include <stdbool.h>
#include <stddef.h>

/* A point is cglm's vec3s where cglm is on the include path, or has been included already. Without
 * cglm it is the union below, which has the same layout, so the two kinds of file can be linked. */
#if defined(__has_include)
#if __has_include(<cglm/types-struct.h>)
#include <cglm/types-struct.h>
#endif
#endif

#ifndef cglm_types_struct_h
typedef union vec3s {
    float raw[3];
#ifdef __GNUC__
    __extension__ /* C++ has no anonymous structs of its own */
#endif
        struct {
        float x, y, z;
    };
} vec3s;
#endif

#define KEEL_VERSION_MAJOR 1
#define KEEL_VERSION_MINOR 3
#define KEEL_VERSION_PATCH 0

/* One number that rises with each release: 1.2.3 is 10203. */
#define KEEL_VERSION (KEEL_VERSION_MAJOR * 10000 + KEEL_VERSION_MINOR * 100 + KEEL_VERSION_PATCH)

#ifdef __cplusplus
#define KEEL_BEGIN_DECLS extern "C" {
#define KEEL_END_DECLS }
#else
#define KEEL_BEGIN_DECLS
#define KEEL_END_DECLS
#endif

/* KEEL_SHARED is defined for the shared library and its users, and KEEL_BUILDING for keel alone. */
#if defined(KEEL_SHARED) && defined(_WIN32) && defined(KEEL_BUILDING)
#define KEEL_API __declspec(dllexport)
#elif defined(KEEL_SHARED) && defined(_WIN32)
#define KEEL_API __declspec(dllimport)
#elif defined(KEEL_SHARED) && defined(__GNUC__)
#define KEEL_API __attribute__((visibility("default")))
#else
#define KEEL_API
#endif

/* Curves stay this far inside float's range, so that no handle or coefficient overflows. */
#define KEEL_MAX_COORDINATE 1e32

KEEL_BEGIN_DECLS

/* After an error, outputs are unspecified unless the function says otherwise. Nothing leaks. */
typedef enum keel_status {
    KEEL_OK = 0,
    KEEL_ERROR_NOT_FINITE, /* an input is NaN or infinite */
    KEEL_ERROR_TOO_LARGE,  /* a coordinate or size is beyond KEEL_MAX_COORDINATE */
    KEEL_ERROR_ARGUMENT,   /* a null pointer, or an option outside its stated range */
    KEEL_ERROR_NO_MEMORY,
    KEEL_ERROR_NO_UNIT, /* the rest are a fleet's */
    KEEL_ERROR_LEADER,
    KEEL_ERROR_QUEUE_FULL,
    KEEL_ERROR_DAMAGED_SAVE,
    KEEL_ERROR_NEWER_SAVE,
    KEEL_ERROR_OTHER_LAND
} keel_status;

/* A cubic Bézier: start, its handle, the end's handle, end. All four are absolute positions. */
typedef struct keel_cubic {
    vec3s control[4];
} keel_cubic;

typedef struct keel_pose {
    vec3s position;
    vec3s heading; /* unit length where keel returns it */
} keel_pose;

/* KEEL_VERSION of the library that is running, which may be newer than these headers. */
KEEL_API int keel_version(void);

/* A short English phrase, in static storage. */
KEEL_API const char *keel_status_text(keel_status status);

KEEL_END_DECLS

#endif
