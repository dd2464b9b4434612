/* What this machine can do, found out by trying it. */
#pragma once

#include "document/wording.h"

/* Having no fonts or no GPU is a finding, not an error. `sound` is false when the GPU has
 * contradicted a sample task. */
Doc *checkup_document(const Wording *wording, bool *sound, GError **error);
