#include "check_job.h"

#include "check_file.h"
#include "report.h"
#include "report_write.h"
#include "route_check.h"

#include <stdlib.h>

int run_check(const struct options *options, const struct planned_scene *planned) {
    if (planned && sailed_length(planned) == 0) {
        return report(EXIT_BAD_FILE, input_name(options->scene),
                      "there is no route to check against; it needs two different points");
    }
    struct log_checking checking = {&options->log, planned};
    FILE *stream = file_open(options->file, &checking.problem);
    const bool checked = stream && check_log(stream, &checking);
    if (stream) {
        file_close(stream);
    }
    if (!checked) {
        return report(EXIT_BAD_FILE, input_name(options->file), checking.problem.text);
    }
    warn(options->file, &checking.warning);
    const int status =
        write_output("-", options->json ? report_write_json : report_write_plain, &checking.report);
    log_report_free(&checking.report);
    return status == EXIT_SUCCESS && checking.report.wrong_rows > 0 ? EXIT_FINDINGS : status;
}
