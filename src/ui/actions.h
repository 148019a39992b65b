/* What keys, gestures, controls and dropped files ask for. Each is the action of a struct command,
 * and the comments name the parts of it that are read. `at` is in points, on the screen. */
#ifndef BROADSIDE_ACTIONS_H
#define BROADSIDE_ACTIONS_H

#include "fields.h"
#include "widgets.h"

/* In groups, by what they change. */
enum action {
    DO_NOTHING,

    /* The scene and what is selected in it. A thing is its kind in `which`, and index in `value`.
     */
    DO_SET,   /* `which` control, to `value` */
    DO_NUDGE, /* `which` field, by `value`; words and targets go round */
    DO_PLACE_TARGET,
    DO_INSERT_WAYPOINT,
    DO_SELECT,
    DO_SELECT_UNIT, /* `value` */
    DO_REMOVE,
    DO_REMOVE_SELECTED,
    DO_ANCHOR,
    DO_UNDO,
    DO_REDO,

    /* A drag, which is one step of undo. */
    DO_DRAW_VOYAGE,
    DO_DRAW_ORDER,        /* pressed `at` */
    DO_DRAW_TARGET_ROUTE, /* of the thing pressed `at`, as are the next two */
    DO_MOVE,
    DO_LIFT,
    DO_ADJUST,  /* a control; the clock waits if `which` is true */
    DO_DRAG_TO, /* `at`; a handle goes alone if `which` is true */
    DO_END_DRAG,

    /* The clock. */
    DO_PAUSE,
    DO_STEP, /* one tick or row, the way `which` */
    DO_RESTART,
    DO_SCRUB, /* to the share `value` of the timeline */

    /* The view. */
    DO_TOGGLE_OVERLAY, /* `value` */
    DO_SET_VIEW,       /* `value` */
    DO_NEXT_VIEW,
    DO_FRAME,
    DO_GRAB_WATER, /* `at`, for the pans that follow */
    DO_PAN,        /* to `at` */
    DO_ORBIT,      /* by `at` */
    DO_ZOOM,       /* about `at`, by the factor `value` */
    DO_POINT,      /* the pointer is `at`; or, if `which` is false, gone. `value` is its tool. */

    /* A log that is being replayed. */
    DO_NEXT_WRONG_ROW, /* the way `which`; by runs of them if `value` is 1 */
    DO_SHOW_ROW_NEAR,  /* `at` */
    DO_READ_LOG_AGAIN, /* in the axes `value` */
    DO_SAIL_TRACK,

    /* Files. */
    DO_NEW,
    DO_OPEN,         /* `text` */
    DO_OPEN_EXAMPLE, /* `which`, from 1 */
    DO_OPEN_LINK,    /* `text`, a file that holds what the link does */
    DO_COPY_LINK,
    DO_SAVE,
    DO_CHOOSE_FILE, /* for the purpose `which` */
    DO_EXPORT_TRACE,
    DO_SCREENSHOT,
    DO_RESTORE, /* offer `which` */
    DO_DISCARD, /* `value` offers, from `which` on */
    DO_QUIT,

    /* The window's own controls. */
    DO_SHOW_SHEET, /* `which`; or none, if it is showing */
    DO_FOLD,       /* section `which` */
    DO_TOGGLE_PANEL,
    DO_HOLD_SHIFT,   /* for a finger's next gesture, if `which` is true */
    DO_SCROLL_TO,    /* `value` points */
    DO_SCROLL_BY,    /* `value` points */
    DO_BEGIN_TYPING, /* over control `which` */
    DO_TYPE,         /* `text` */
    DO_EDIT_TEXT,    /* `which` */
    DO_PICK_ENTRY,   /* `which` of the chooser's list; a second click is `value` 2 */
    DO_STEP_ENTRY,   /* by `which` */
    DO_PICK_FORM,    /* `value`; below 0, the next */
    DO_LEAVE_FOLDER,
    DO_ACCEPT,
    DO_ESCAPE,
    DO_POSTPONE,
    DO_DISMISS_MESSAGE,
    ACTION_COUNT
};

/* A control is a field of the scene, or this: the height of what is selected. */
enum { CONTROL_HEIGHT = FIELD_COUNT, CONTROL_COUNT };

/* What lies over the whole window and takes its input. */
enum sheet { SHEET_NONE, SHEET_HELP, SHEET_FILE_MENU, SHEET_EXAMPLES, SHEET_OFFERS, SHEET_CHOOSER };

enum tool { BY_MOUSE, BY_FINGER };

enum purpose { PURPOSE_OPEN, PURPOSE_SAVE, PURPOSE_EXPORT };

#endif
