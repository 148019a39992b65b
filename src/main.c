#include "jobs.h"
#include "system.h"

#include <stdlib.h>

int main(int argc, char **argv) {
    system_start(&argc, &argv);
    struct options options;
    struct problem problem;
    const int status = options_parse(argc, argv, &options, &problem)
                           ? run_job(&options)
                           : report(EXIT_WRONG_CALL, NULL, problem.text);
    if (status != EXIT_SUCCESS && options.job == JOB_WINDOW) {
        system_alert(last_report());
    }
    free((void *)options.overrides);
    return status;
}
