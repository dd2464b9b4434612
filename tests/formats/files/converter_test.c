#include "formats/files/converter.h"

#include <unistd.h>

#include "base/error.h"
#include "tests/support/test.h"

static char *run_script(const char *script, GError **error)
{
    Converter shell = {.command = (const char *[]){"sh", "-c", script, NULL},
                       .packages = "dash",
                       .input = "in",
                       .seconds = 1,
                       .memory_mb = 64};
    g_autoptr(GBytes) input = g_bytes_new_static("work\n", strlen("work\n"));
    g_autoptr(GBytes) said = converter_run(&shell, input, error);
    return said ? g_strndup(g_bytes_get_data(said, NULL), g_bytes_get_size(said)) : NULL;
}

TEST(a_converter_has_its_limits_and_none_of_our_files)
{
    enum { OURS = 9 };
    ck_assert_int_eq(dup2(STDERR_FILENO, OURS), OURS);
    g_autofree char *said = run_script("cat in -; ulimit -d; ulimit -t; ulimit -c; echo noise >&2;"
                                       "if (: >&9); then echo open; else echo closed; fi",
                                       NULL);
    close(OURS);
    ck_assert_pstr_eq(said, "work\n65536\n2\n0\nclosed\n");
}

TEST(a_converter_that_fails_or_lingers_is_named)
{
    g_autoptr(GError) failed = NULL, slow = NULL;
    ck_assert_ptr_null(run_script("echo half; exit 1", &failed));
    ck_assert_ptr_null(run_script("exec sleep 60", &slow));
    g_autoptr(Message) why_failed = error_message(failed), why_slow = error_message(slow);
    ck_assert_str_eq(why_failed->key, "input.not-converted");
    ck_assert_str_eq(why_slow->key, "input.slow-converter");
}
