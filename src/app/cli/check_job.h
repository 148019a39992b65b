/* broadside check. */
#ifndef BROADSIDE_CHECK_JOB_H
#define BROADSIDE_CHECK_JOB_H

#include "options.h"
#include "planned_scene.h"

/* `planned scene` is that of --scene, or NULL. Returns the exit status. */
int run_check(const struct options *options, const struct planned_scene *planned);

#endif
