#include "system.h"

#include <stdio.h>
#include <time.h>

void system_local_time(int64_t seconds, char *text, size_t size) {
    const time_t moment = (time_t)seconds;
    const struct tm *local = localtime(&moment);
    if (!local || !strftime(text, size, "%d %b, %H:%M:%S", local)) {
        snprintf(text, size, "?");
    }
}
