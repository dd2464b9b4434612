/* A line on standard error that shows how far long work has come. It appears only after half a
 * second, and is wiped at the end. */
#pragma once

#include "base/progress.h"

extern const ProgressListener progress_line;
