#include "commands/course/course_edit.h"

#include "base/disk.h"
#include "base/output.h"
#include "course/table_marks.h"
#include "exam/students/roster.h"
#include "formats/files/input.h"

#define TABLES "tables"

/* A course that is broken already may be mended a step at a time. */
static bool check_no_worse(const SaveRequest *request, const KeptMarkings *kept, GError **error)
{
    g_autoptr(GError) fault = NULL;
    g_autoptr(Course) after = command_course_try(request->dir, request->text, kept, &fault);
    g_autoptr(Course) before =
        after ? NULL : command_course_try(request->dir, request->seen, kept, NULL);
    if (before)
        g_propagate_error(error, g_steal_pointer(&fault));
    return !before;
}

bool command_course_save(const SaveRequest *request, const KeptMarkings *kept, Outcome *outcome,
                         GError **error)
{
    g_autofree char *path = g_build_filename(request->dir, COURSE_FILE, NULL);
    g_autoptr(CourseSettings) settings = course_settings_parse(path, request->text, error);
    if (!settings || !check_no_worse(request, kept, error) ||
        !command_write_edited(path, request, error))
        return false;
    if (!g_str_equal(request->seen, request->text))
        OUTCOME_DONE(outcome, "settings.saved");
    return true;
}

static GStrv columns_of(GBytes *bytes, const char *name, GError **error)
{
    g_autoptr(Book) book = input_read(bytes, NULL, error);
    if (book)
        return table_marks_titles(book, name, error);
    error_wrap(error, "place.file", ARGS(ARG("file", name)));
    return NULL;
}

GStrv command_course_columns(const char *dir, const char *table, GError **error)
{
    g_autofree char *path = g_canonicalize_filename(table, dir);
    g_autoptr(GBytes) bytes = input_load(path, error);
    return bytes ? columns_of(bytes, table, error) : NULL;
}

static bool holds_another(const char *path, GBytes *bytes)
{
    g_autoptr(GBytes) old = disk_read(path, NULL);
    return old ? !g_bytes_equal(old, bytes) : g_file_test(path, G_FILE_TEST_EXISTS);
}

static char *keep(const char *dir, const char *safe, GBytes *bytes, GError **error)
{
    for (int copy = 1;; copy++) {
        g_autofree char *table = copy == 1 ? g_strconcat(TABLES "/", safe, NULL)
                                           : g_strdup_printf(TABLES "/%d-%s", copy, safe);
        g_autofree char *path = g_build_filename(dir, table, NULL);
        if (holds_another(path, bytes))
            continue;
        bool kept = output_write_bytes(path, bytes, error);
        return kept ? g_steal_pointer(&table) : NULL;
    }
}

char *command_course_keep_table(const char *dir, const char *name, GBytes *bytes, GError **error)
{
    g_autofree char *safe = output_file_name(name);
    g_auto(GStrv) titles = columns_of(bytes, safe, error);
    return titles ? keep(dir, safe, bytes, error) : NULL;
}

char *command_course_keep_roster(const char *dir, const char *name, GBytes *bytes, GError **error)
{
    g_autofree char *safe = output_file_name(name);
    RosterOptions options = {
        .variant_count = SETTINGS_MAX_VARIANTS, .bytes = bytes, .is_dealt = true};
    g_autoptr(GPtrArray) warnings = message_list_new(); /* the course repeats them */
    g_autoptr(GPtrArray) students = roster_read(safe, &options, warnings, error);
    return students ? keep(dir, safe, bytes, error) : NULL;
}
