/* exam.ini: its shape, and the settings in it. */
#include "exam/settings/settings.h"
#include "tests/fuzz/fuzz.h"

FUZZ_TARGET(data, size)
{
    g_autofree char *text = fuzz_text(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Settings) settings = settings_parse("exam.ini", text, &error);
    if (!settings) {
        g_assert(error && g_str_has_prefix(test_error_text(error), "exam.ini"));
        return;
    }
    g_autoptr(json_t) issued = settings_for_papers(settings);
    g_assert(settings_check_issued(settings, issued, NULL));
    g_assert(settings_points(settings_task(settings, 1), 0, 2) >= 0);
}
