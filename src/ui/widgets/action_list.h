/* Every action, with its traits: what keys, gestures, controls and dropped files ask for. A comment
 * names the parts of the command that are read. Each line needs a HANDLER in src/app/commands, or
 * the program does not build. The order means nothing. Whoever includes this defines ACTION. */

/* The scene and what is selected. A thing is its kind in `which`, and its index in `value`. */
ACTION(DO_SET, EDITS | IN_DRAG)        /* `which` control, to `value` */
ACTION(DO_NUDGE, IN_DRAG)              /* `which` field, by `value`; words and targets go round */
ACTION(DO_PLACE_TARGET, 0)             /* `at` */
ACTION(DO_INSERT_WAYPOINT, NEEDS_PLAN) /* `at` */
ACTION(DO_SELECT, EDITS | NEEDS_PLAN)
ACTION(DO_SELECT_UNIT, EDITS) /* `value` */
ACTION(DO_REMOVE, EDITS | NEEDS_PLAN)
ACTION(DO_REMOVE_SELECTED, EDITS | NEEDS_PLAN)
ACTION(DO_ANCHOR, EDITS | NEEDS_PLAN)
ACTION(DO_UNDO, REPEATS)
ACTION(DO_REDO, REPEATS)

/* Orders, ships, mounts and islands. */
ACTION(DO_STOP, EDITS | NEEDS_PLAN)
ACTION(DO_CLEAR_ORDERS, EDITS)
ACTION(DO_ADD_SHIP, EDITS)
ACTION(DO_ARM_ISLAND, EDITS)    /* or take that back: the next drag draws an island */
ACTION(DO_SELECT_GUNNER, EDITS) /* `value` */
ACTION(DO_SELECT_MOUNT, EDITS)  /* `which`; or none, if it is selected */
ACTION(DO_SET_PRESET, EDITS)    /* `value` */
ACTION(DO_ADD_MOUNT, EDITS)
ACTION(DO_REMOVE_MOUNT, EDITS)

/* A drag, which is one step of undo. */
ACTION(DO_DRAW_VOYAGE, EDITS)
ACTION(DO_DRAW_ISLAND, EDITS)
ACTION(DO_DRAW_ORDER, EDITS)        /* pressed `at` */
ACTION(DO_DRAW_TARGET_ROUTE, EDITS) /* of the thing pressed `at`, as are the next three */
ACTION(DO_DRAG_ARC, EDITS)
ACTION(DO_MOVE, EDITS)
ACTION(DO_LIFT, EDITS)
ACTION(DO_ADJUST, 0)        /* a control; the clock waits if `which` is true */
ACTION(DO_DRAG_TO, IN_DRAG) /* `at`; a handle goes alone if `which` is true */
ACTION(DO_END_DRAG, 0)

/* The clock. */
ACTION(DO_PAUSE, IN_DRAG)
ACTION(DO_STEP, 0) /* one tick or row, the way `which` */
ACTION(DO_RESTART, 0)
ACTION(DO_SCRUB, IN_DRAG) /* to the share `value` of the timeline */

/* The view. */
ACTION(DO_TOGGLE_OVERLAY, IN_DRAG) /* `value` */
ACTION(DO_SET_VIEW, 0)             /* `value` */
ACTION(DO_NEXT_VIEW, 0)
ACTION(DO_FRAME, 0)
ACTION(DO_GRAB_WATER, 0)              /* `at`, for the pans that follow */
ACTION(DO_PAN, 0)                     /* to `at` */
ACTION(DO_ORBIT, 0)                   /* by `at` */
ACTION(DO_ZOOM, IN_DRAG)              /* about `at`, by the factor `value` */
ACTION(DO_POINT, IN_DRAG | IN_TYPING) /* tool `value` is `at`, in the state `which` */

/* A log that is being replayed. */
ACTION(DO_NEXT_WRONG_ROW, NEEDS_LOG)   /* the way `which`; by runs of them if `value` is 1 */
ACTION(DO_SHOW_ROW_NEAR, NEEDS_LOG)    /* `at` */
ACTION(DO_READ_LOG_AGAIN, NEEDS_LOG)   /* with the dead band `value` */
ACTION(DO_SHOW_LOGGED_UNIT, NEEDS_LOG) /* `which` of a fleet's tracks */
ACTION(DO_SAIL_TRACK, NEEDS_LOG)

/* Files. */
ACTION(DO_NEW, CLOSES_SHEET)
ACTION(DO_OPEN, CLOSES_SHEET)            /* `text` */
ACTION(DO_OPEN_EXAMPLE, CLOSES_SHEET)    /* `which`, from 1 */
ACTION(DO_OPEN_LINK, CLOSES_SHEET)       /* `text`, a file that holds what the link does */
ACTION(DO_ASK_HOW_TO_READ, CLOSES_SHEET) /* the file on show */
ACTION(DO_SET_UP, 0)                     /* `which` setup_part of that question, to `value` */
ACTION(DO_OPEN_AS_SET_UP, 0)             /* as a log if `which` is true, or else as a route */
ACTION(DO_COPY_LINK, CLOSES_SHEET)
ACTION(DO_SAVE, CLOSES_SHEET)
ACTION(DO_CHOOSE_FILE, CLOSES_SHEET) /* for the purpose `which` */
ACTION(DO_EXPORT_TRACE, CLOSES_SHEET | NEEDS_PLAN)
ACTION(DO_SCREENSHOT, CLOSES_SHEET)
ACTION(DO_RESTORE, CLOSES_SHEET) /* offer `which` */
ACTION(DO_DISCARD, 0)            /* `value` offers, from `which` on */
ACTION(DO_QUIT, CLOSES_SHEET)

/* The window's own controls. */
ACTION(DO_SHOW_SHEET, 0) /* `which`; or none, if it is showing */
ACTION(DO_FOLD, 0)       /* section `which` */
ACTION(DO_TOGGLE_PANEL, 0)
ACTION(DO_HOLD_SHIFT, 0)             /* for a finger's next gesture, if `which` is true */
ACTION(DO_SCROLL_TO, IN_DRAG)        /* `value` points */
ACTION(DO_SCROLL_BY, IN_DRAG)        /* `value` points */
ACTION(DO_BEGIN_TYPING, 0)           /* over control `which` */
ACTION(DO_NEXT_BOX, IN_TYPING)       /* the way `which`; in the chooser, the next form */
ACTION(DO_TYPE, IN_TYPING)           /* `text` */
ACTION(DO_EDIT_TEXT, IN_TYPING)      /* `which` */
ACTION(DO_PICK_ENTRY, NEEDS_CHOOSER) /* `which` of its list; a second click is `value` 2 */
ACTION(DO_STEP_ENTRY, NEEDS_CHOOSER) /* by `which` */
ACTION(DO_PICK_FORM, NEEDS_CHOOSER)  /* `value` */
ACTION(DO_LEAVE_FOLDER, NEEDS_CHOOSER)
ACTION(DO_ACCEPT, NEEDS_CHOOSER)
ACTION(DO_ESCAPE, IN_DRAG | IN_TYPING)
ACTION(DO_POSTPONE, 0)
ACTION(DO_ASK_TO_DISCARD, 0) /* or, unless `which`, stop asking */
ACTION(DO_CLOSE_CAPTION, 0)
ACTION(DO_SHOW_DOCUMENT, 0) /* `value`, an enum page_document */
ACTION(DO_DISMISS_MESSAGE, 0)
