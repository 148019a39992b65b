#include "overlays.h"

#include <stdio.h>
#include <string.h>

const struct overlay_info OVERLAYS[OVERLAY_COUNT] = {
    {"stroke", "The points as they were drawn, and what jitter left out of them."},
    {"chord", "Each chord, and the distance that won its waypoint. Hover over the stroke to see "
              "any other point's."},
    {"handles",
     "The handles of each cubic, which can be dragged; or the control polygon of a single Bézier."},
    {"deviation", "The widest gap between the stroke and the route."},
    {"turns", "Flags each turn of more than 90° within a hull's length, 12 m."},
    {"construction", "De Casteljau's construction at the ship, in Bézier mode."},
    {"ticks",
     "Dots at equal times. Even spacing means even speed; they close up where the ship is slow."},
    {"heading", "The unit tangent, h."},
    {"sides", "The two half-planes, and the signed value that tells them apart."},
    {"arcs", "Each mount's arc and range. Select the ship to drag them."},
    {"bearing", "The route, coloured by the battery that would bear on the target there."},
    {"compare",
     "Shortcuts beside the right answers: even steps of t, the other metric, the route without its "
     "turning radius or its added waypoints, a ship with no slowing and an instant rudder, the "
     "simpler leads, and with Sides the tutorial formula. Key: C"},
    {"curvature",
     "The route, coloured by how sharply it turns, and the circle of its tightest turn."},
    {"aim", "Where the guns aim, and the track that the target will take to get there."},
    {"blind", "The water within the longest range that no mount can hit: outside every arc, too "
              "near, or behind land."},
    {"motion", "A plot of speed and turn rate against time, coloured by the limit that holds."},
};

static bool add_named(const char *name, unsigned *overlays) {
    unsigned named = same_word(name, "all") ? ALL_OVERLAYS : 0;
    named |= same_word(name, "default") ? DEFAULT_OVERLAYS : 0;
    for (int i = 0; i < OVERLAY_COUNT; i++) {
        named |= same_word(name, OVERLAYS[i].name) ? 1U << i : 0;
    }
    *overlays |= named;
    return named != 0 || same_word(name, "none") || same_word(name, "");
}

bool overlays_parse(const char *list, unsigned *overlays, struct problem *problem) {
    *overlays = 0;
    while (*list) {
        const size_t length = strcspn(list, ",");
        char name[41];
        snprintf(name, sizeof name, "%.*s", (int)length, list);
        if (!add_named(name, overlays)) {
            problem_set(problem, "unknown overlay \"%s\"; choose from all, default, none", name);
            for (int i = 0; i < OVERLAY_COUNT; i++) {
                problem_set(problem, "%s, %s", problem->text, OVERLAYS[i].name);
            }
            return false;
        }
        list += length + (list[length] == ',');
    }
    return true;
}
