/* What the commands of action_list.h choose between. */
#ifndef BROADSIDE_ACTIONS_H
#define BROADSIDE_ACTIONS_H

#include "fields.h"
#include "widgets.h"

/* A control is a field of the scene, or this: the height of what is selected. */
enum { CONTROL_HEIGHT = FIELD_COUNT, CONTROL_COUNT };

/* What lies over the whole window and takes its input. */
enum sheet {
    SHEET_NONE,
    SHEET_HELP,
    SHEET_FILE_MENU,
    SHEET_EXAMPLES,
    SHEET_OFFERS,
    SHEET_CHOOSER,
    SHEET_SETUP,
    SHEET_LOG_HELP
};

enum tool { BY_MOUSE, BY_FINGER };

/* A busy pointer is a finger that drags, scrolls or pinches, and so points at nothing. */
enum pointer_state { POINTER_GONE, POINTER_HERE, POINTER_BUSY };

enum purpose { PURPOSE_OPEN, PURPOSE_SAVE, PURPOSE_EXPORT };

#endif
