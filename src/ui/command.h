/* A request to change the app. Widgets and key bindings hold them, and command_run runs them.
 * Places are in points, on the screen. */
#ifndef BROADSIDE_COMMAND_H
#define BROADSIDE_COMMAND_H

#include "camera_control.h"
#include "edits.h"
#include "log_options.h"
#include "overlays.h"
#include "system.h"
#include "thing.h"

/* A control is a field of the scene, the height of what is selected, or an order of speed. */
enum { CONTROL_HEIGHT = FIELD_COUNT, CONTROL_SPEED_NOW, CONTROL_COUNT };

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

enum section { SECTION_SIMPLIFY, SECTION_CURVE, SECTION_SAIL, SECTION_FIRE, SECTION_SHOW };
enum purpose { PURPOSE_OPEN, PURPOSE_SAVE, PURPOSE_EXPORT };
enum text_edit { TEXT_LEFT, TEXT_RIGHT, TEXT_HOME, TEXT_END, TEXT_ERASE, TEXT_DELETE, TEXT_SELECT };
enum way { WAY_BACK = -1, WAY_ON = 1 };

/* A busy pointer is a finger that drags, scrolls or pinches, and so points at nothing. */
enum pointer_state { POINTER_GONE, POINTER_HERE, POINTER_BUSY };
enum tool { BY_MOUSE, BY_FINGER };

/* What the next click or drag on the water is for, where a button or a key has said. */
enum use {
    USE_PLAIN,
    USE_ISLAND,
    USE_POINT,
    USE_TARGET_ROUTE,
    USE_MOVE,
    USE_QUEUE,
    USE_FOLLOW,
    USE_GROUP
};

struct pointing {
    enum pointer_state state;
    enum tool tool;
    vec2s at;
};

struct control_value {
    int control;
    double value;
};

struct field_step {
    enum field field;
    enum way way;
};

/* An edit that is still in hand. It becomes one step of undo when it ends. */
enum drag_kind {
    DRAG_NONE,
    DRAG_CONTROL, /* these two are not on the water */
    DRAG_TIME,
    DRAG_SKETCH,
    DRAG_MOVE,
    DRAG_LIFT,
    DRAG_ARC,
    DRAG_SHORE
};

enum drawing { DRAW_VOYAGE, DRAW_ORDER, DRAW_QUEUED, DRAW_TARGET_ROUTE };

struct grab {
    enum drag_kind kind;
    struct thing thing; /* for a sketch, nothing stands for the selected ship */
    vec2s at;
    enum drawing drawing;
};

struct drag_step {
    vec2s to;
    bool handle_goes_alone;
};

struct pan {
    vec2s from, to;
};

struct zoom {
    vec2s about;
    float factor;
};

struct offer_range {
    size_t first, count;
};

struct entry_click {
    size_t entry;
    bool is_second;
};

/* Every action: what keys, gestures, controls and dropped files ask for. Each has its traits, and a
 * WITH has the type of its argument too. There is a list for each file of src/app/commands, which
 * does not compile without a handler of that type for every line. The order means nothing. */

#define EDIT_ACTIONS(PLAIN, WITH)                                                                  \
    WITH(DO_SET, EDITS | IN_DRAG, struct control_value)                                            \
    WITH(DO_NUDGE, IN_DRAG, struct field_step)                                                     \
    WITH(DO_PLACE_TARGET, 0, vec2s)                                                                \
    WITH(DO_INSERT_WAYPOINT, NEEDS_PLAN, vec2s)                                                    \
    WITH(DO_SELECT, EDITS | NEEDS_PLAN, struct thing)                                              \
    WITH(DO_SELECT_UNIT, EDITS, int)                                                               \
    WITH(DO_REMOVE, EDITS | NEEDS_PLAN, struct thing)                                              \
    PLAIN(DO_REMOVE_SELECTED, EDITS | NEEDS_PLAN)                                                  \
    PLAIN(DO_ANCHOR, EDITS | NEEDS_PLAN)

#define ORDER_ACTIONS(PLAIN, WITH)                                                                 \
    PLAIN(DO_STOP, EDITS | NEEDS_PLAN)                                                             \
    PLAIN(DO_CLEAR_ORDERS, EDITS)                                                                  \
    PLAIN(DO_ADD_SHIP, EDITS)                                                                      \
    PLAIN(DO_WAIT, EDITS)                                                                          \
    WITH(DO_STEP_SPEED, EDITS, enum way)                                                           \
    WITH(DO_SINK, EDITS, int)                                                                      \
    WITH(DO_FOLLOW, EDITS, int)                                                                    \
    WITH(DO_TOGGLE_GROUPED, EDITS, int)                                                            \
    PLAIN(DO_GROUP_LINE, EDITS)                                                                    \
    PLAIN(DO_GROUP_ALL, EDITS)                                                                     \
    WITH(DO_SELECT_GUNNER, EDITS, int)                                                             \
    WITH(DO_TOGGLE_MOUNT, EDITS, int)                                                              \
    WITH(DO_ADD_PRESET, EDITS, enum mount_preset)                                                  \
    PLAIN(DO_DISARM, EDITS)                                                                        \
    PLAIN(DO_ADD_MOUNT, EDITS)                                                                     \
    PLAIN(DO_REMOVE_MOUNT, EDITS)

#define DRAG_ACTIONS(PLAIN, WITH)                                                                  \
    WITH(DO_GRAB, EDITS, struct grab)                                                              \
    WITH(DO_HOLD, 0, enum drag_kind)                                                               \
    WITH(DO_DRAG_TO, IN_DRAG, struct drag_step)                                                    \
    PLAIN(DO_END_DRAG, 0)

#define VIEW_ACTIONS(PLAIN, WITH)                                                                  \
    PLAIN(DO_PAUSE, IN_DRAG)                                                                       \
    WITH(DO_STEP, 0, enum way)                                                                     \
    PLAIN(DO_RESTART, 0)                                                                           \
    WITH(DO_SCRUB, IN_DRAG, double)                                                                \
    WITH(DO_SHOW_HAZARD, IN_DRAG, size_t)                                                          \
    WITH(DO_TOGGLE_OVERLAY, IN_DRAG, enum overlay)                                                 \
    WITH(DO_SET_VIEW, 0, enum view)                                                                \
    PLAIN(DO_NEXT_VIEW, 0)                                                                         \
    PLAIN(DO_FRAME, 0)                                                                             \
    WITH(DO_PAN, 0, struct pan)                                                                    \
    WITH(DO_ORBIT, 0, vec2s)                                                                       \
    WITH(DO_ZOOM, IN_DRAG, struct zoom)                                                            \
    WITH(DO_POINT, IN_DRAG | IN_TYPING, struct pointing)

#define LOG_ACTIONS(PLAIN, WITH)                                                                   \
    WITH(DO_NEXT_WRONG_ROW, NEEDS_LOG, enum way)                                                   \
    WITH(DO_NEXT_WRONG_STRETCH, NEEDS_LOG, enum way)                                               \
    WITH(DO_SHOW_ROW_NEAR, NEEDS_LOG, vec2s)                                                       \
    WITH(DO_READ_LOG_AGAIN, NEEDS_LOG, double)                                                     \
    WITH(DO_SHOW_LOGGED_UNIT, NEEDS_LOG, size_t)                                                   \
    PLAIN(DO_SAIL_TRACK, NEEDS_LOG)

#define OPENING_ACTIONS(PLAIN, WITH)                                                               \
    PLAIN(DO_NEW, CLOSES_SHEET)                                                                    \
    WITH(DO_OPEN_EXAMPLE, CLOSES_SHEET, int)                                                       \
    WITH(DO_RESTORE, CLOSES_SHEET, size_t)                                                         \
    WITH(DO_UNDO, REPEATS, enum way)                                                               \
    WITH(DO_UNDO_TO, 0, size_t)                                                                    \
    WITH(DO_OPEN_LINK, CLOSES_SHEET, const char *)                                                 \
    PLAIN(DO_COPY_LINK, CLOSES_SHEET)

#define FILE_ACTIONS(PLAIN, WITH)                                                                  \
    WITH(DO_OPEN, CLOSES_SHEET, const char *)                                                      \
    PLAIN(DO_SAVE, CLOSES_SHEET)                                                                   \
    WITH(DO_CHOOSE_FILE, CLOSES_SHEET, enum purpose)                                               \
    PLAIN(DO_ACCEPT, NEEDS_CHOOSER)                                                                \
    PLAIN(DO_EXPORT_TRACE, CLOSES_SHEET | NEEDS_PLAN)                                              \
    PLAIN(DO_SCREENSHOT, CLOSES_SHEET)                                                             \
    WITH(DO_DISCARD, 0, struct offer_range)                                                        \
    PLAIN(DO_QUIT, CLOSES_SHEET)

/* The question of how a file is to be read. */
#define SETUP_ACTIONS(PLAIN, WITH)                                                                 \
    PLAIN(DO_ASK_HOW_TO_READ, CLOSES_SHEET)                                                        \
    WITH(DO_PICK_AXES, NEEDS_SETUP, enum log_axes)                                                 \
    WITH(DO_PICK_UNITS, NEEDS_SETUP, enum log_units)                                               \
    PLAIN(DO_SHOW_COLUMNS, NEEDS_SETUP)                                                            \
    WITH(DO_PICK_COLUMN, NEEDS_SETUP, int)                                                         \
    WITH(DO_PICK_ROLE, NEEDS_SETUP, enum log_column)                                               \
    WITH(DO_PICK_PATH, NEEDS_SETUP, int)                                                           \
    WITH(DO_OPEN_AS_SET_UP, NEEDS_SETUP, bool)

#define WINDOW_ACTIONS(PLAIN, WITH)                                                                \
    WITH(DO_SHOW_SHEET, 0, enum sheet)                                                             \
    WITH(DO_FOLD, 0, enum section)                                                                 \
    PLAIN(DO_TOGGLE_PANEL, 0)                                                                      \
    WITH(DO_USE, EDITS, enum use)                                                                  \
    PLAIN(DO_TURN_STRIP, 0)                                                                        \
    WITH(DO_SCROLL_TO, IN_DRAG, float)                                                             \
    WITH(DO_SCROLL_BY, IN_DRAG, float)                                                             \
    WITH(DO_BEGIN_TYPING, 0, int)                                                                  \
    WITH(DO_NEXT_BOX, IN_TYPING, enum way)                                                         \
    WITH(DO_TYPE, IN_TYPING, const char *)                                                         \
    WITH(DO_EDIT_TEXT, IN_TYPING, enum text_edit)                                                  \
    WITH(DO_PICK_ENTRY, NEEDS_CHOOSER, struct entry_click)                                         \
    WITH(DO_STEP_ENTRY, NEEDS_CHOOSER, enum way)                                                   \
    WITH(DO_PICK_FORM, NEEDS_CHOOSER, size_t)                                                      \
    PLAIN(DO_LEAVE_FOLDER, NEEDS_CHOOSER)                                                          \
    PLAIN(DO_ESCAPE, IN_DRAG | IN_TYPING)                                                          \
    PLAIN(DO_POSTPONE, 0)                                                                          \
    WITH(DO_ASK_TO_DISCARD, 0, bool)                                                               \
    PLAIN(DO_CLOSE_CAPTION, 0)                                                                     \
    WITH(DO_SHOW_DOCUMENT, 0, enum page_document)                                                  \
    PLAIN(DO_DISMISS_MESSAGE, 0)

#define ALL_ACTIONS(PLAIN, WITH)                                                                   \
    EDIT_ACTIONS(PLAIN, WITH)                                                                      \
    ORDER_ACTIONS(PLAIN, WITH)                                                                     \
    DRAG_ACTIONS(PLAIN, WITH)                                                                      \
    VIEW_ACTIONS(PLAIN, WITH)                                                                      \
    LOG_ACTIONS(PLAIN, WITH)                                                                       \
    OPENING_ACTIONS(PLAIN, WITH)                                                                   \
    FILE_ACTIONS(PLAIN, WITH)                                                                      \
    SETUP_ACTIONS(PLAIN, WITH)                                                                     \
    WINDOW_ACTIONS(PLAIN, WITH)

#define ACTION_NAME(name, ...) name,
enum action { DO_NOTHING, ALL_ACTIONS(ACTION_NAME, ACTION_NAME) ACTION_COUNT };

/* An action's argument is the member of its own name. */
#define NO_ARGUMENT(name, traits)
#define ARGUMENT(name, traits, type) type name;
struct command {
    enum action action;
    union {
        ALL_ACTIONS(NO_ARGUMENT, ARGUMENT)
    };
};

/* An action with its argument: for an initialiser, and as a value. */
#define COMMAND_IS(name, ...)                                                                      \
    { name, .name = __VA_ARGS__ }
#define COMMAND(...) ((struct command)COMMAND_IS(__VA_ARGS__))

#endif
