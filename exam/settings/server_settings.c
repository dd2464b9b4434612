#include "exam/settings/server_settings.h"

#include "base/error.h"
#include "exam/settings/field.h"
#include "exam/settings/moment.h"

enum { MAX_CHECKS = 1000 };

static const Field fields[] = {
    {"url", FIELD_TEXT, offsetof(ServerSettings, url)},
    {"checks", FIELD_INTEGER, offsetof(ServerSettings, checks), 0, MAX_CHECKS, .fallback = "0"},
    {0},
};

/* NULL when it is missing or empty. */
static const IniEntry *given(const Ini *ini, const char *key)
{
    const IniEntry *entry = ini_entry(ini_section(ini, "server"), key);
    return entry && *entry->value ? entry : NULL;
}

static bool read_url(ServerSettings *settings, const Ini *ini, GError **error)
{
    const IniEntry *entry = given(ini, "url");
    g_clear_pointer(&settings->url, g_free);
    if (!entry)
        return true;
    if (!g_regex_match_simple("^https?://[^\\s/?#][^\\s?#]*$", entry->value, 0, 0))
        return FAIL(error, "settings.bad-url", ARG("text", entry->value)) ||
               ini_locate(ini, entry->line, error);
    settings->url =
        g_strndup(entry->value, strlen(entry->value) - g_str_has_suffix(entry->value, "/"));
    return true;
}

static bool read_zone(ServerSettings *settings, const Ini *ini, GError **error)
{
    const IniEntry *entry = given(ini, "time-zone");
    settings->zone = entry ? moment_zone(entry->value, error) : g_time_zone_new_local();
    return !entry || settings->zone || ini_locate(ini, entry->line, error);
}

/* A server's own clock is often in UTC, so a time needs the zone to be named. */
static bool read_time(const Ini *ini, const char *key, GTimeZone *zone, gint64 *time,
                      GError **error)
{
    const IniEntry *entry = given(ini, key);
    if (!entry)
        return true;
    bool read = given(ini, "time-zone") ? moment_parse(entry->value, zone, time, error)
                                        : FAIL(error, "settings.no-zone");
    return read || ini_locate(ini, entry->line, error);
}

bool server_settings_read(ServerSettings *settings, const Ini *ini, GError **error)
{
    fields_init(fields, settings);
    if (!fields_read_section(fields, settings, ini, ini_section(ini, "server"),
                             WORDS("time-zone", "opens", "deadline"), error) ||
        !read_url(settings, ini, error) || !read_zone(settings, ini, error) ||
        !read_time(ini, "opens", settings->zone, &settings->opens, error) ||
        !read_time(ini, "deadline", settings->zone, &settings->deadline, error))
        return false;
    return !settings->deadline || settings->opens < settings->deadline ||
           FAIL(error, "settings.deadline-first") ||
           ini_locate(ini, given(ini, "deadline")->line, error);
}

void server_settings_clear(ServerSettings *settings)
{
    fields_clear(fields, settings);
    g_clear_pointer(&settings->zone, g_time_zone_unref);
}
