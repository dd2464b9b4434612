/* The desk's screens. Each is one function, which answers both GET and POST. */
#pragma once

#include "web/desk/view.h"

/* In the order of the navigation; the last has a NULL name. The first of each sort has the name "".
 */
extern const Screen screens[];
