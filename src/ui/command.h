/* A request to change the app. Widgets and key bindings hold them, and command_run runs them.
 * Places are in points, on the screen. */
#ifndef BROADSIDE_COMMAND_H
#define BROADSIDE_COMMAND_H

#include "action_list.h"
#include "camera_control.h"
#include "log_options.h"
#include "overlays.h"
#include "ship_edits.h"
#include "system.h"
#include "text_box.h"
#include "thing.h"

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

enum section { SECTION_SIMPLIFY, SECTION_CURVE, SECTION_SAIL, SECTION_FIRE, SECTION_SHOW };
enum purpose { PURPOSE_OPEN, PURPOSE_SAVE, PURPOSE_EXPORT };
enum way { WAY_BACK = -1, WAY_ON = 1 };

/* A busy pointer is a finger that drags, scrolls or pinches, and so points at nothing. */
enum pointer_state { POINTER_GONE, POINTER_HERE, POINTER_BUSY };
enum tool { BY_MOUSE, BY_FINGER };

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

struct grab {
    struct thing thing;
    vec2s at;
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
