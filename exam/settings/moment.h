/* Times on a lecturer's clock, such as a deadline. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A name such as "Europe/Moscow", or an offset as people write it: "UTC+3", "+05:30". */
GTimeZone *moment_zone(const char *name, GError **error);

/* The Unix time of "2026-06-01 18:00" or "01.06.2026 18:00"; seconds may follow. */
bool moment_parse(const char *text, GTimeZone *zone, gint64 *time, GError **error);

/* By a pattern of g_date_time_format(). */
char *moment_print(gint64 time, GTimeZone *zone, const char *pattern);

gint64 moment_now(void);
