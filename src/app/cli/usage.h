/* What --help prints. */
#ifndef BROADSIDE_USAGE_H
#define BROADSIDE_USAGE_H

extern const char USAGE[];

#endif
