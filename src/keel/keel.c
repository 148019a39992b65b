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
#include "stroke/simplify.c"

#include "fit/fit.c"
#include "fit/fit_span.c"

#include "turn/dubins.c"
#include "turn/rudder.c"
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
#include "plan/plan_turns.c"
#include "plan/planner.c"

#include "passage/hazards.c"
#include "passage/passages.c"
#include "passage/quickest.c"
#include "passage/schedules.c"
#include "passage/tracks.c"

#include "guns/aiming.c"
#include "guns/intercept.c"
#include "guns/mounts.c"
#include "guns/side.c"

#include "ship/lines.c"
#include "ship/orders.c"
#include "ship/ships.c"
#include "ship/stations.c"

#include "fleet/fleet_save.c"
#include "fleet/fleet_step.c"
#include "fleet/fleets.c"
