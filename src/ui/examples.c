#include "examples.h"

#include "assets.h"
#include "overlays.h"

#define SIMPLIFYING (OVERLAY(STROKE) | OVERLAY(CHORD))

const struct example EXAMPLES[EXAMPLE_COUNT] = {
    {"1-arch.json", "An arch",
     "An arch. The point farthest from the chord becomes the middle waypoint, and its handles lie "
     "parallel to the chord.",
     DEFAULT_OVERLAYS},
    {"2-s-bend.json", "An S: chain against fit",
     "An S. The chain sees only three waypoints, and loses a bend. {Press F|Tap Fit, in the "
     "settings,} to fit the handles to "
     "the stroke, through the same three.",
     SIMPLIFYING | OVERLAY(HANDLES) | OVERLAY(DEVIATION)},
    {"3-loop.json", "A loop",
     "A loop, with seven waypoints, each labelled with its turn to be chosen. {Press [ and ]|Slide "
     "Most waypoints, in the settings,} for "
     "fewer and more.",
     SIMPLIFYING},
    {"4-backtrack.json", "A backtrack",
     "A backtrack. Distance to the segment finds the turning point; distance to the infinite line "
     "picks the pink ring, and cuts the voyage short.",
     SIMPLIFYING | OVERLAY(TURNS) | OVERLAY(COMPARE)},
    {"5-slalom.json", "A slalom of waypoints",
     "A slalom. The route takes the colour of the battery that bears. Drag a waypoint{; "
     "Shift+click "
     "adds one, and a right click removes one|, or tap one and then Remove}.",
     OVERLAY(HANDLES) | OVERLAY(BEARING) | OVERLAY(ARCS) | OVERLAY(TURNS)},
    {"6-bezier.json", "A Bézier of degree 15",
     "One Bézier of degree 15. De Casteljau's construction closes in on the ship, and the dots "
     "stay evenly spaced.",
     OVERLAY(HANDLES) | OVERLAY(CONSTRUCTION) | OVERLAY(TICKS)},
    {"7-quadrants.json", "Four quadrants",
     "Four quadrants. The tutorial side formula is backwards wherever the ship's x and its "
     "heading's z differ in sign: the water is hatched there.",
     OVERLAY(SIDES) | OVERLAY(HEADING) | OVERLAY(COMPARE)},
    {"8-height.json", "Height",
     "Height shapes the curve, and leaves the side alone. {Alt+drag a waypoint or the target|Tap a "
     "waypoint or the target, slide its Height in the settings}, and "
     "watch h × d.{ V changes the view.|}",
     OVERLAY(HANDLES) | OVERLAY(SIDES) | OVERLAY(TICKS), VIEW_TILTED},
    {"9-crowd.json", "A crowd",
     "Ten thousand boats, each tinted by the side that the target is on. Drag the target "
     "across the stream.",
     0},
    {"10-order.json", "An order under way",
     "Orders under way: each diamond on the timeline is one. A new route leaves on the ship's own "
     "heading, at its own speed. Drag from the ship to give another.",
     OVERLAY(STROKE) | OVERLAY(TICKS) | OVERLAY(HEADING) | OVERLAY(ARCS)},
    {"11-radius.json", "A turning radius",
     "A turning radius rounds the turn that no hull could make, and leaves the rest alone. Drag "
     "Turn radius{|, in the settings}; the pink route has no limit.",
     OVERLAY(STROKE) | OVERLAY(CURVATURE) | OVERLAY(COMPARE)},
    {"12-crossing.json", "An enemy crossing the bow",
     "An enemy crossing the bow. The guns aim where a shell will meet it, and hold fire while it "
     "changes sides. {L changes the lead|Try No lead, in the settings}.",
     OVERLAY(AIM) | OVERLAY(ARCS)},
    {"13-line.json", "A line of battle",
     "Four ships in line astern, and two enemies that fire back. Drag from the first ship to turn "
     "the whole line, or {click|tap} the other enemy.",
     OVERLAY(ARCS)},
    {"14-turret.json", "A turret",
     "A turret covers what two narrow broadsides miss, except astern. {Click|Tap} the ship, then "
     "drag the square grips of an arc.",
     OVERLAY(ARCS) | OVERLAY(BLIND)},
    {"15-island.json", "Round an island",
     "Three waypoints would cut through the island (pink), so more are added to keep clear. The "
     "guns hold fire across land. Drag an island.",
     OVERLAY(STROKE) | OVERLAY(COMPARE)},
    {"16-heavy.json", "A heavy ship",
     "A heavy ship brakes for its turns, and its rudder takes time. The plot shows which limit "
     "holds. Drag from the ship to give an order.",
     OVERLAY(STROKE) | OVERLAY(MOTION) | OVERLAY(COMPARE)},
    {"tutorial-bug.csv", "A game's log, with a bug", "", OVERLAY(SIDES)},
};

bool example_read(int number, struct scene_reading *reading) {
    const struct asset asset = asset_named(EXAMPLES[number - 1].asset);
    return scene_parse(asset.bytes, asset.size, reading);
}
