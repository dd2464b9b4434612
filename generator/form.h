/* The XLSX answer form, laid out as exam/papers/form.h says. */
#pragma once

#include "exam/papers/paper.h"

/* The paper needs its text. `owner` is NULL for a shared paper. */
bool form_write(const char *path, const Paper *paper, const Student *owner, const Wording *wording,
                GError **error);
