/* One text for two kinds of user. In "{Click|Tap} a target", the first part is for a mouse and
 * keys, and the second for a finger. Either may be empty. */
#ifndef BROADSIDE_WORDING_H
#define BROADSIDE_WORDING_H

#include "problem.h"

struct problem worded(const char *text, bool by_finger);

#endif
