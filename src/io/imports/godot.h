/* A Curve2D or Curve3D in a text resource or scene of Godot 3 or 4, in curves mode. */
#ifndef BROADSIDE_GODOT_H
#define BROADSIDE_GODOT_H

#include "log_options.h"
#include "scene_file.h"

/* The one that the options name, or else the first that godot_list_curves gives. A Path node's is
 * in world space. */
bool godot_curve_parse(const char *text, size_t size, const struct log_options *options,
                       struct scene_reading *reading);

enum { MAX_LISTED_CURVES = 64 };

/* What `--curve` takes: each Path node's node path, and then the id of each curve in no Path. */
struct godot_curves {
    char names[MAX_LISTED_CURVES][ID_SIZE];
    size_t count, path_count;
    bool has_more;
};

void godot_list_curves(const char *text, size_t size, struct godot_curves *curves);

/* The branch of Godot's class tree that a node is on, which decides how it places its children. */
enum godot_branch {
    BRANCH_UNKNOWN,
    BRANCH_PLAIN,
    BRANCH_3D,
    BRANCH_2D,
    BRANCH_CONTROL,
    BRANCH_POPUP
};

enum godot_branch godot_branch_of(const char *type, bool is_godot_3);

#endif
