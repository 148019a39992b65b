/* The Path nodes of a Godot scene, and where each stands in the world. */
#ifndef BROADSIDE_GODOT_NODES_H
#define BROADSIDE_GODOT_NODES_H

#include "godot_text.h"
#include "log_options.h"

enum { MAX_LISTED_PATHS = 64 };

struct godot_paths {
    char names[MAX_LISTED_PATHS][ID_SIZE]; /* node paths */
    size_t count;
    bool has_more;
};

/* In Godot's own axes. A 2D one leaves z alone. */
struct placement {
    double rows[3][4];
};

extern const struct placement UNMOVED;

void godot_list_paths(struct span text, struct godot_paths *paths);

/* "A", "B/C" and so on, for a message. */
struct problem godot_paths_text(const struct godot_paths *paths);

/* By its node path, or else by a name that only it has. */
bool godot_find_path(struct span text, const char *name, struct godot_section *node,
                     struct problem *problem);

/* Its own transform and its parents'. `size` is 2 or 3. It warns of any that it cannot know. */
bool godot_place_node(struct span text, struct godot_section node, int size,
                      struct placement *placement, struct problem *warning,
                      struct problem *problem);

bool placement_moves(const struct placement *placement);

#endif
