#include "emulator/build/source.h"

#include "emulator/error.h"

SourceFile *source_file_new(const char *name, GBytes *text, bool is_unit)
{
    SourceFile *file = g_new(SourceFile, 1);
    *file = (SourceFile){.name = g_strdup(name), .text = g_bytes_ref(text), .is_unit = is_unit};
    return file;
}

void source_file_free(SourceFile *file)
{
    g_free(file->name);
    g_bytes_unref(file->text);
    g_free(file);
}

bool source_name_is_safe(const char *name)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    for (char **part = parts; *part; part++)
        if (!**part || g_str_equal(*part, "..") || g_str_equal(*part, ".") || strlen(*part) > 255)
            return false;
    return *name && !strpbrk(name, "\"\n\r") && g_utf8_validate(name, -1, NULL);
}

bool source_check_names(const GPtrArray *files, GError **error)
{
    for (guint i = 0; files && i < files->len; i++) {
        const SourceFile *file = files->pdata[i];
        if (!source_name_is_safe(file->name)) {
            g_set_error_literal(error, EMULATOR_ERROR, EMULATOR_ERROR_BAD_NAME, file->name);
            return false;
        }
    }
    return true;
}

char *source_name_in(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, "/" SOURCE_FOLDER);
    const char *folder = strstr(whole, "/" SOURCE_FOLDER "/");
    return folder ? g_strdup(folder + strlen("/" SOURCE_FOLDER "/")) : NULL;
}
