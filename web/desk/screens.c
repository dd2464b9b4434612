#include "web/desk/screens.h"

#include "web/desk/download.h"

/* clang-format off */
const Screen screens[] = {
    /* Outside an exam. */

    /* Settings. */

    /* Papers and the key. */
    {"download", download_screen, true},

    /* Marking and review. */

    /* Results. */

    {0},
};
/* clang-format on */
