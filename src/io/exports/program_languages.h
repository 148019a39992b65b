/* How C and C# word a scene's program. */
#ifndef BROADSIDE_PROGRAM_LANGUAGES_H
#define BROADSIDE_PROGRAM_LANGUAGES_H

enum language_id { LANGUAGE_C, LANGUAGE_CSHARP, LANGUAGE_COUNT };
enum letter_case { SNAKE_CASE, UPPER_CASE, PASCAL_CASE };

/* Every text is a pattern, in which $1 to $9 stand for the terms that are named beside it, and ~
 * for a space at which the line may break. */
struct language {
    enum letter_case constants, members; /* functions are as members */

    /* The last tick, the first ship, the last ship, the number of units. At each @ comes the next
     * of: the tuning, the units' names, the points, the islands, the units and the orders. */
    const char *data;
    const char *loop;

    const char *course_start; /* name, the course that it starts from */
    const char *default_course, *course_end;
    const char *statement;                 /* an assignment */
    const char *heading;                   /* the course, degrees */
    const char *mounts_start, *mounts_end; /* name, count */
    const char *mount, *broadsides[2];     /* bearing */

    const char *unit_name;    /* name, index */
    const char *points_start; /* name */
    const char *point;        /* x, y, z */
    const char *points_end;
    const char *island; /* name */

    const char *unit_start;  /* name */
    const char *order_start; /* time, unit, kind */
    const char *member;      /* name, value */
    const char *vector;      /* x, y, z */
    const char *points;      /* name */
    const char *row_end;
};

extern const struct language LANGUAGES[LANGUAGE_COUNT];

#endif
