#include "check_file.h"

#include "log_check.h"
#include "log_file.h"

static bool check_row(void *check, const struct log_row *row, struct problem *problem) {
    (void)problem;
    log_check_row(check, row);
    return true;
}

bool check_log(FILE *stream, struct log_checking *checking) {
    struct log_check *check =
        log_check_create(checking->planned, checking->options->axes == AXES_UNREAL);
    if (!check) {
        return FAIL(&checking->problem, "out of memory");
    }
    struct log_reading reading = {.options = checking->options,
                                  .needed = checking->planned ? PART_POSITION : PARTS_OF_SIDE_CHECK,
                                  .sink = check_row,
                                  .context = check};
    const bool read = log_read((struct log_source){stream}, &reading);
    if (read) {
        checking->report = log_check_report(check, reading.parts);
    }
    checking->warning = reading.warning;
    checking->problem = reading.problem;
    log_check_destroy(check);
    return read;
}
