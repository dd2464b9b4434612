#include "exam/settings/server_settings.h"
#include "tests/support/test.h"

static ServerSettings read_lines(const char *lines, GError **error)
{
    g_autofree char *text = g_strconcat("[server]\n", lines, "\n", NULL);
    g_autoptr(Ini) ini = ini_parse("exam.ini", text, NULL);
    ServerSettings settings = {0};
    server_settings_read(&settings, ini, error);
    return settings;
}

/* The Unix times are those of GNU date. */
static const struct {
    const char *zone, *time;
    gint64 expected;
} times[] = {
    {"UTC", "2027-06-01 18:00", 1811872800},
    {"Europe/Moscow", "2027-06-01 18:00", 1811862000},
    {"UTC+3", "01.06.2027 18:00", 1811862000},
    {"+03:00", "1.06.2027, 18:00:30", 1811862030},
    {"GMT-3:30", "2027-06-01T18:00", 1811885400},
    {"Europe/Berlin", "2027-06-01 18:00", 1811865600},
    {"Europe/Berlin", "2027-01-01 9:00", 1798790400},
};

TEST_ROWS(a_time_is_on_the_clock_of_its_zone, G_N_ELEMENTS(times))
{
    g_autofree char *lines =
        g_strdup_printf("time-zone = %s\ndeadline = %s", times[row].zone, times[row].time);
    g_autoptr(GError) error = NULL;
    ServerSettings settings = read_lines(lines, &error);
    assert_ok(error);
    ck_assert_int_eq(settings.deadline, times[row].expected);
    server_settings_clear(&settings);
}

static const char *const mistakes[][2] = {
    {"deadline = 2027-06-01 18:00", "needs a time-zone"},
    {"time-zone = Europe/Moskva", "is not known"},
    {"time-zone = MSK+3", "is not known"},
    {"time-zone = UTC+15", "is not known"},
    {"opens = 2027-06-01\ntime-zone = UTC", "expected a date and a time"},
    {"opens = 31.06.2027 10:00\ntime-zone = UTC", "expected a date and a time"},
    {"opens = 2027-06-01 6:00 pm\ntime-zone = UTC", "expected a date and a time"},
    {"opens = 2027-03-28 02:30\ntime-zone = Europe/Berlin", "clocks go forward"},
    {"deadline = 2027-06-01 09:00\nopens = 2027-06-01 09:00\ntime-zone = UTC", "must be later"},
    {"url = exam.example.org", "expected an address"},
    {"checks = -1", "checks"},
    {"dedline = 2027-06-01 18:00", "deadline"},
};

TEST_ROWS(a_mistake_is_told_with_its_line, G_N_ELEMENTS(mistakes))
{
    g_autoptr(GError) error = NULL;
    ServerSettings settings = read_lines(mistakes[row][0], &error);
    assert_error(error, mistakes[row][1]);
    assert_error(error, "exam.ini:2");
    server_settings_clear(&settings);
}
