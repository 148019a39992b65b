/* The commands that change the scene, or what is selected in it. */
#ifndef BROADSIDE_EDIT_COMMANDS_H
#define BROADSIDE_EDIT_COMMANDS_H

#include "app.h"

/* The scene, for one edit to change. */
struct scene *edited_scene(struct app *app);

/* Takes back whatever a refused edit had done. Returns `succeeded`. */
bool keep_edit_if(struct app *app, bool succeeded);

#endif
