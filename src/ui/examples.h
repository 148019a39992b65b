/* The examples that come with the program. The first nine have keys. */
#ifndef BROADSIDE_EXAMPLES_H
#define BROADSIDE_EXAMPLES_H

#include "camera_control.h"
#include "scene_file.h"

/* The last is a log. */
enum { EXAMPLE_SCENES = 16, EXAMPLE_COUNT };

struct example {
    const char *asset, *title, *caption; /* see worded */
    unsigned overlays;
    enum view view;
};

extern const struct example EXAMPLES[EXAMPLE_COUNT];

/* `number` is from 1 to EXAMPLE_SCENES. */
bool example_read(int number, struct scene_reading *reading);

#endif
