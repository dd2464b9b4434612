#include "web/desk/screens.h"

/* clang-format off */
const Screen screens[] = {
    /* Outside an exam. */

    /* Settings. */

    /* Papers and the key. */

    /* Marking and review. */

    /* Results. */

    {0},
};
/* clang-format on */
