/* The columns that one log has, and which of them are read. */
#ifndef BROADSIDE_COLUMN_CHOICE_H
#define BROADSIDE_COLUMN_CHOICE_H

#include "log_reading.h"

enum { PART_COUNT = 5 };

/* Starts zeroed. In each set, bit n is `enum log_column` n. */
struct column_choice {
    unsigned present, named_twice, used;
    struct column_source {
        char name[COLUMN_NAME_SIZE];
        struct column_match match;
    } sources[COLUMN_COUNT];
    char found[480]; /* all the names that the log has, for a message */

    unsigned of_part[PART_COUNT]; /* those that `enum log_part` 1 << n needs */
    enum log_column side, unit;   /* which of their kinds is read */
    bool keeps_side; /* a row has answered, so a later "side" in JSON is something else */
    double scales[COLUMN_SIDE];       /* to metres, degrees or seconds */
    unsigned char alike[COLUMN_SIDE]; /* the first that is printed as each is */
};

/* Notes that the log has a column of this name, and chooses afresh. */
void choice_add_name(struct column_choice *choice, struct log_reading *reading, const char *name,
                     struct column_match match);
void choice_add_columns(struct column_choice *choice, struct log_reading *reading,
                        unsigned columns);

/* Whether a name that matched so is the one that is read for its column. */
static inline bool choice_prefers(const struct column_choice *choice, struct column_match match) {
    return match.rank > MATCH_UNKNOWN_UNIT &&
           choice->sources[match.column].match.rank == match.rank;
}

/* The parts that some columns make up. */
unsigned choice_parts(const struct column_choice *choice, unsigned columns);

/* Whether the columns are all that the reading needs. If so, it warns of what it had to guess. */
bool choice_is_enough(const struct column_choice *choice, struct log_reading *reading);

#endif
