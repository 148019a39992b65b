#include "typing.h"

#include "text.h"

#include "scene_file.h"

#include <stdlib.h>
#include <string.h>

void typing_begin(struct typing *typing, int control, double value) {
    *typing = (struct typing){true, control};
    text_box_set(&typing->box, value == SETTING_NULL ? "" : phrase("%.6g", value).text);
}

bool typing_has_changed(const struct typing *typing) {
    return !typing->box.selected && typing->box.text[0];
}

/* The boxes show units, so people type them. */
static void drop_unit(char *text) {
    static const char *const UNITS[] = {"m", "m/s", "m/s²", "m/s2", "s", "°", ""};
    char *end = NULL;
    (void)strtod(text, &end);
    for (size_t i = 0; i < COUNT_OF(UNITS) && end != text; i++) {
        if (strcmp(end + strspn(end, " "), UNITS[i]) == 0) {
            *end = '\0';
        }
    }
}

/* Many keyboards offer only a comma for the decimal point. But "1,500" may be a thousand and a
 * half. */
static bool replace_comma(char *text, struct problem *problem) {
    static const char DIGITS[] = "0123456789";
    char *comma = strchr(text, ',');
    if (!comma || strchr(text, '.') || strchr(comma + 1, ',')) {
        return true;
    }
    const char *first = text + strspn(text, " +-");
    const int before = (int)strspn(first, DIGITS);
    if (before >= 1 && before <= 3 && *first != '0' && first + before == comma &&
        strspn(comma + 1, DIGITS) == 3) {
        return FAIL(problem, "%.*s could be two numbers. Type %.*s%.3s or %.*s.%.3s.", before + 4,
                    first, before, first, comma + 1, before, first, comma + 1);
    }
    *comma = '.';
    return true;
}

bool typing_read(const struct typing *typing, double *value, struct problem *problem) {
    struct text_box box = typing->box;
    if (!replace_comma(box.text, problem)) {
        return false;
    }
    drop_unit(box.text);
    if (typing->control != CONTROL_HEIGHT) {
        return scene_parse_setting((enum field)typing->control, box.text, value, problem);
    }
    *value = typed_number(box.text);
    return fabs(*value) <= WORLD_LIMIT ||
           FAIL(problem, "Height must be a number within ±1e6, not \"%.40s\"", box.text);
}
