/* Inline, since the fuzzers are linked without tests/support/. */
#pragma once

#include "base/error.h"
#include "document/wording.h"

/* The error in English; "no error" for NULL. The text lasts until this thread's next call. */
static inline const char *test_error_text(const GError *error)
{
    static GPrivate last = G_PRIVATE_INIT(g_free);
    if (!error)
        return "no error";
    g_autoptr(Message) message = error_message(error);
    g_private_replace(&last, wording_message(wording_builtin(LANGUAGE_EN), message));
    return g_private_get(&last);
}
