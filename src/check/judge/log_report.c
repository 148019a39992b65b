#include "log_report.h"

#include <stdlib.h>

void log_report_free(struct log_report *report) {
    free(report->units);
    report->units = NULL;
    report->unit_count = 0;
}

/* By insertion, since C11's qsort is neither stable nor able to take the report along. */
void log_report_rank_units(const struct log_report *report, uint16_t order[MAX_IDS]) {
    for (size_t i = 0; i < report->unit_count; i++) {
        size_t place = i;
        for (;
             place > 0 && report->units[order[place - 1]].wrong_rows < report->units[i].wrong_rows;
             place--) {
            order[place] = order[place - 1];
        }
        order[place] = (uint16_t)i;
    }
}
