#include "cli/export.h"
#include "publish/moodle.h"

typedef struct {
    char *out;
    gint64 variants;
} Flags;

static const Field fields[] = {
    {"out", FIELD_TEXT, offsetof(Flags, out), .required = true},
    {"variants", FIELD_INTEGER, offsetof(Flags, variants), 1, SETTINGS_MAX_VARIANTS},
    {0},
};

Status export_moodle(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 1, 1, error))
        return STATUS_FAILED;
    g_autoptr(Exam) exam = exam_open(call->words[0], EXAM_ISSUE, error);
    if (exam && exam->loss)
        cli_warn(exam->loss);
    if (!exam || !export_check_out(exam, flags.out, true, error))
        return STATUS_FAILED;

    MoodleCounts counts;
    g_autoptr(GPtrArray) warnings = message_list_new();
    gint64 variants = flags.variants == UNSET ? exam->settings->variants : flags.variants;
    bool done = moodle_export(exam, (guint)variants, flags.out, &counts, warnings, error) &&
                exam_commit(exam, "export moodle", error);
    cli_warn_all(warnings);
    if (!done)
        return STATUS_FAILED;
    SAY("moodle.done", ARG("file", flags.out), ARG("dir", exam->dir),
        ARG("questions", counts.questions), ARG("issued", counts.issued));
    return counts.contradicted > 0 ? STATUS_LOOK : STATUS_DONE;
}
