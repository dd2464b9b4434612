#include "cli/export.h"

#include <sys/stat.h>

#include "exam/settings/parse.h"

static const struct {
    const char *name;
    Command run;
} kinds[] = {
    {"moodle", export_moodle},
    {"moodle-grades", export_moodle_grades},
    {"selfcheck", export_selfcheck},
};

static bool is_exam_file(const char *path, const Exam *exam, const char *name)
{
    g_autofree char *own = exam_path(exam, name);
    struct stat a, b;
    return stat(path, &a) == 0 && stat(own, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool export_check_out(const Exam *exam, const char *out, bool secret, GError **error)
{
    if (is_exam_file(out, exam, RECORD_FILE) || is_exam_file(out, exam, SETTINGS_FILE))
        return FAIL(error, "export.own-file", ARG("file", out));
    g_autofree char *folder = g_canonicalize_filename(out, NULL);
    for (char *slash; secret && (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        if (is_exam_file(folder, exam, "papers"))
            return FAIL(error, "export.among-papers", ARG("file", out));
    }
    return true;
}

Status command_export(Call *call, GError **error)
{
    if (call->count == 0) {
        (void)FAIL_USAGE(error, "cli.too-few");
        return STATUS_FAILED;
    }
    const char *names[G_N_ELEMENTS(kinds) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        names[i] = kinds[i].name;
        if (g_str_equal(call->words[0], names[i]))
            return kinds[i].run(&(Call){call->words + 1, call->count - 1, call->texts}, error);
    }
    parse_fail_unknown("export.unknown-kind", call->words[0], names, error);
    return cli_blame_usage(error);
}
