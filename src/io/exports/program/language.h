/* How one language words a scene's program. Every text is a pattern: see source_text.h. */
#ifndef BROADSIDE_LANGUAGE_H
#define BROADSIDE_LANGUAGE_H

#include "program_parts.h"
#include "source_text.h"

/* What is written from the scene. */
enum program_section {
    SECTION_NONE,
    SECTION_TUNING,
    SECTION_UNIT_NAMES,
    SECTION_POINTS,
    SECTION_TARGETS,
    SECTION_ISLANDS,
    SECTION_ORDERS,
    SECTION_SHIPS,
    SECTION_ENGAGEMENTS
};

/* Written if the scene has all of `parts`. $1 is the last tick, and $2 and $3 are the
 * numbers of ships and of units. */
struct program_block { /* NOLINT(*.Padding): the tables read best in this order */
    unsigned parts;
    const char *text;
    enum program_section section; /* after the text */
};

/* `words` are by value, for a word or a switch. $1 is the member's owner, and $2 the value. */
struct setting_words {
    const char *assignment;
    const char *words[4];
    const char *null_word;
};

struct language {
    const struct program_block *blocks; /* the last has no text */
    enum letter_case constants, functions;
    struct setting_words settings[FIELD_COUNT];

    const char *gap;                           /* name, value */
    const char *default_course;                /* as an expression */
    const char *course_start;                  /* name, the course that it starts from */
    const char *setting, *every_mount_setting; /* assignment */
    const char *course_end;
    const char *mounts_start; /* name */
    const char *broadsides[2];
    const char *mount; /* bearing */
    const char *mount_list_end, *every_mount_start, *every_mount_end, *mounts_end;

    const char *unit_name;    /* name, index */
    const char *points_start; /* name */
    const char *point;        /* x, y, z */
    const char *points_end;
    const char *points, *no_points; /* name; as arguments */
    const char *target;             /* x, y, z */
    const char *island;             /* name */

    const char *order_start;  /* time */
    const char *order_unit;   /* name */
    const char *route_order;  /* points, course */
    const char *stop_order;   /* course */
    const char *engage_order; /* target */
    const char *table_target; /* number */
    const char *no_table_target, *no_unit;

    const char *no_land;
    const char *only_ship;       /* as what is made */
    const char *create;          /* ship, points, course, land */
    const char *create_follower; /* ship, leader, gap */
    const char *arm;             /* ship, function */
    const char *disarm;          /* ship */
    const char *engage_only;     /* target */
    const char *engage;          /* name, the target's name */
};

extern const struct language LANGUAGE_C, LANGUAGE_CSHARP;

#endif
