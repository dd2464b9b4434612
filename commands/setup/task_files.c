#include "commands/setup/task_files.h"

#include "base/asset.h"
#include "base/output.h"
#include "document/picture.h"
#include "exam/settings/task_order.h"
#include "exam/tasks/task_file.h"
#include "solver/kind.h"

#define SUFFIX ".txt"

char *command_task_path(const char *dir, const char *name, GError **error)
{
    if (!task_file_check_name(name, error))
        return NULL;
    for (const Kind *const *kind = kinds; *kind; kind++)
        if (g_str_equal((*kind)->name, name)) {
            (void)FAIL(error, "task-editor.built-in-name", ARG("name", name));
            return NULL;
        }
    g_autofree char *file = g_strconcat(name, SUFFIX, NULL);
    return g_build_filename(dir, TASKS_FOLDER, file, NULL);
}

static SourceListing list_task(const char *dir, const char *name, Language language)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = dir ? command_task_path(dir, name, &error) : NULL;
    g_autoptr(GRefString) definition = !error ? task_file_load(dir, name, language, &error) : NULL;
    g_autoptr(TaskFile) file = definition ? task_file_parse(definition, &error) : NULL;
    return (SourceListing){.name = g_strdup(name),
                           .is_own = dir && (!path || g_file_test(path, G_FILE_TEST_EXISTS)),
                           .title = file ? g_strdup(file->title) : NULL,
                           .fault = file ? NULL : error_message(error)};
}

GArray *command_list_tasks(const char *dir, Language language)
{
    g_auto(GStrv) names = task_file_names(dir);
    return source_listings(dir, names, language, list_task);
}

char *command_read_task(const char *dir, const char *name, GError **error)
{
    g_autofree char *path = command_task_path(dir, name, error);
    return path ? command_read_edited(path, error) : NULL;
}

bool command_new_task(const char *dir, const char *name, const char *from, Language language,
                      GError **error)
{
    g_autofree char *path = command_task_path(dir, name, error),
                    *example = g_strdup_printf("task-example/%s.txt", language_code(language));
    if (!path)
        return false;
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return FAIL(error, "task-editor.name-taken", ARG("name", name));
    const char *text = from ? task_file_shipped(from, language) : asset_text(example);
    if (!text)
        return FAIL(error, "task-editor.no-task", ARG("name", from));
    return output_write(path, text, strlen(text), error);
}

bool command_save_task(const SaveRequest *request, const char *name, Outcome *outcome,
                       GError **error)
{
    g_autofree char *path = command_task_path(request->dir, name, error);
    if (!path)
        return false;
    g_autofree char *folder = g_path_get_dirname(path), *file = g_path_get_basename(path);
    g_autoptr(GRefString) definition = task_file_define(name, file, request->text, folder, error);
    if (!definition || !command_write_edited(path, request, error))
        return false;
    OUTCOME_DONE(outcome, "task-editor.saved", ARG("file", file));
    return true;
}

static char *upload_path(const char *dir, const char *name, GBytes *bytes, GError **error)
{
    g_autofree char *folded = g_ascii_strdown(name, -1), *plain = output_file_name(name);
    if (g_str_has_suffix(folded, SUFFIX)) {
        g_autofree char *task = g_strndup(name, strlen(name) - strlen(SUFFIX));
        return command_task_path(dir, task, error);
    }
    bool fits =
        picture_check(bytes, error) &&
        (g_str_equal(plain, name) || FAIL(error, "task-editor.picture-name", ARG("name", plain)));
    return fits ? g_build_filename(dir, TASKS_FOLDER, name, NULL) : NULL;
}

static bool holds_another(const char *path, GBytes *bytes)
{
    g_autoptr(GBytes) there = input_load(path, NULL);
    return there ? !g_bytes_equal(there, bytes) : g_file_test(path, G_FILE_TEST_EXISTS);
}

bool command_add_task_file(const char *dir, const InputFile *file, bool replaces, Outcome *outcome,
                           GError **error)
{
    g_autofree char *name = g_path_get_basename(file->name),
                    *path = upload_path(dir, name, file->bytes, error);
    if (!path)
        return FAIL_AROUND(error, "place.file", ARG("file", name));
    if (!replaces && holds_another(path, file->bytes))
        return FAIL(error, "task-editor.file-taken", ARG("file", name));
    if (!output_write_bytes(path, file->bytes, error))
        return false;
    OUTCOME_DONE(outcome,
                 g_str_has_suffix(path, SUFFIX) ? "task-editor.task-taken-in"
                                                : "task-editor.picture-taken-in",
                 ARG("file", name));
    return true;
}

int command_set_task(const char *dir, const char *name, Outcome *outcome, GError **error)
{
    g_auto(IniText) settings = {0};
    if (!task_file_check_name(name, error) || !command_read_settings(dir, &settings, error))
        return 0;
    g_autofree char *seen = g_strdup(settings.text->str);
    int number = task_order_add(&settings, name, error);
    SaveRequest request = {.dir = dir, .seen = seen, .text = settings.text->str};
    return number && command_save_settings(&request, outcome, error) ? number : 0;
}
