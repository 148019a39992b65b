/* All of keel as one unit, for builds that do not use CMake. */

#include "core/compiler.h"

#include "core/base.c"
#include "core/elementary.c"
#include "core/internal.c"

#include "curve/bezier.c"
#include "curve/chain.c"
#include "curve/ring.c"

#include "stroke/hausdorff.c"
#include "stroke/jitter.c"
#include "stroke/polyline.c"
#include "stroke/simplify.c"

#include "fit/fit.c"
#include "fit/fit_span.c"

#include "turn/dubins.c"
#include "turn/track.c"
#include "turn/turn_limit.c"
#include "turn/turn_search.c"

#include "route/route_create.c"
#include "route/route_follow.c"
#include "route/survey.c"

#include "land/aground.c"
#include "land/shore.c"

#include "plan/plan_clear.c"
#include "plan/plan_joins.c"
#include "plan/planner.c"

#include "passage/legs.c"
#include "passage/passage_create.c"
#include "passage/passage_follow.c"
#include "passage/passage_marks.c"
#include "passage/run.c"

#include "guns/aim.c"
#include "guns/battery.c"
#include "guns/gunnery.c"
#include "guns/intercept.c"
#include "guns/intercept_passage.c"
#include "guns/side.c"

#include "ship/ship_guns.c"
#include "ship/ship_intercept.c"
#include "ship/ship_orders.c"
#include "ship/ship_track.c"
