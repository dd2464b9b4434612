/* What a personal link shows: the wait, the paper, a receipt, or the results. */
#pragma once

#include "web/site/visit.h"

/* The reply has no text when the error is set. */
Reply student_page(const Visit *visit, HttpStatus status, GError **error);
