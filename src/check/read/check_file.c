#include "check_file.h"

#include "log_check.h"
#include "log_file.h"
#include "report_words.h"

struct job {
    struct log_check *check;
    bool has_scene;
};

static bool check_row(void *context, const struct log_row *row, struct problem *problem) {
    struct job *job = context;
    struct row_result result;
    if (job->has_scene && row->unit > 1) {
        return FAIL(problem,
                    "line %.0f: this is a second unit, \"%.40s\", and --scene is for one; pick it "
                    "with --only ID",
                    (double)row->line, row->unit_id);
    }
    return log_check_row(job->check, row, &result) || FAIL(problem, "out of memory");
}

bool check_log(FILE *stream, struct log_checking *checking) {
    struct job job = {.has_scene = checking->planned};
    struct log_reading reading = {.options = checking->options,
                                  .needed = job.has_scene ? PART_POSITION : PARTS_OF_SIDE_CHECK,
                                  .sink = check_row,
                                  .context = &job,
                                  .needs_voyage_time = job.has_scene};
    job.check = log_check_create(checking->planned, &reading.frame, checking->options->dead_band);
    bool read = job.check ? log_read((struct log_source){stream}, &reading)
                          : FAIL(&reading.problem, "out of memory");
    if (read) {
        checking->report = log_check_finish(job.check, reading.parts);
        read = report_has_verdict(&checking->report, IN_TERMINAL, &reading.problem);
        if (!read) {
            log_report_free(&checking->report);
        }
    }
    checking->warning = reading.warning;
    checking->problem = reading.problem;
    log_check_destroy(job.check);
    return read;
}
