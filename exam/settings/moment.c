#include "exam/settings/moment.h"

#include "base/error.h"

#define CLOCK "[ T,]+(?<hour>\\d\\d?):(?<minute>\\d\\d)(:(?<second>\\d\\d))?$"
#define ISO_DATE "^(?<year>\\d{4})-(?<month>\\d\\d)-(?<day>\\d\\d)"
#define DOTTED_DATE "^(?<day>\\d\\d?)\\.(?<month>\\d\\d)\\.(?<year>\\d{4})"
#define OFFSET "^(UTC|GMT)? ?((?<sign>[-+])(?<hour>0?\\d|1[0-4])(:(?<minute>[0-5]\\d))?)?$"

/* NULL when the text does not match. */
static GMatchInfo *match(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) found = NULL;
    return g_regex_match(regex, text, 0, &found) ? g_steal_pointer(&found) : NULL;
}

static int number(const GMatchInfo *found, const char *group)
{
    g_autofree char *digits = g_match_info_fetch_named(found, group);
    return digits ? (int)g_ascii_strtoll(digits, NULL, 10) : 0;
}

/* GLib would follow POSIX, where "UTC+3" lies west of Greenwich, so offsets never reach it. */
GTimeZone *moment_zone(const char *name, GError **error)
{
    g_autoptr(GMatchInfo) offset = match(OFFSET, name);
    if (offset) {
        int seconds = 60 * (60 * number(offset, "hour") + number(offset, "minute"));
        return g_time_zone_new_offset(strchr(name, '-') ? -seconds : seconds);
    }
    g_autoptr(GMatchInfo) place = match("^[a-z]+(/[-a-z_]+)+$", name);
    GTimeZone *zone = place ? g_time_zone_new_identifier(name) : NULL;
    if (!zone)
        (void)FAIL(error, "settings.bad-zone", ARG("text", name));
    return zone;
}

bool moment_parse(const char *text, GTimeZone *zone, gint64 *time, GError **error)
{
    g_autoptr(GMatchInfo) found =
        match(strchr(text, '.') ? DOTTED_DATE CLOCK : ISO_DATE CLOCK, text);
    g_autoptr(GDateTime) moment =
        found ? g_date_time_new(zone, number(found, "year"), number(found, "month"),
                                number(found, "day"), number(found, "hour"),
                                number(found, "minute"), number(found, "second"))
              : NULL;
    if (!moment || g_date_time_to_unix(moment) <= 0)
        return FAIL(error, "settings.bad-time", ARG("text", text));
    if (g_date_time_get_hour(moment) != number(found, "hour"))
        return FAIL(error, "settings.skipped-time", ARG("text", text));
    *time = g_date_time_to_unix(moment);
    return true;
}

char *moment_print(gint64 time, GTimeZone *zone, const char *pattern)
{
    g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(time);
    g_autoptr(GDateTime) local = utc ? g_date_time_to_timezone(utc, zone) : NULL;
    return local ? g_date_time_format(local, pattern) : NULL;
}

gint64 moment_now(void)
{
    return g_get_real_time() / G_USEC_PER_SEC;
}
