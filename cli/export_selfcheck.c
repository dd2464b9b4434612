#include "base/output.h"
#include "cli/export.h"
#include "publish/selfcheck.h"

typedef struct {
    char *out;
    gint64 sets;
    bool reveal;
} Flags;

static const Field fields[] = {
    {"out", FIELD_TEXT, offsetof(Flags, out), .required = true},
    {"sets", FIELD_INTEGER, offsetof(Flags, sets), 1, 100, .fallback = "10"},
    {"reveal", FIELD_SWITCH, offsetof(Flags, reveal)},
    {0},
};

Status export_selfcheck(Call *call, GError **error)
{
    Flags flags;
    if (!cli_parse(call, fields, &flags, 1, 1, error))
        return STATUS_FAILED;
    g_autoptr(Exam) exam = exam_open(call->words[0], EXAM_WRITE, error);
    if (!exam || !export_check_out(exam, flags.out, flags.reveal, error))
        return STATUS_FAILED;

    SelfcheckCounts counts;
    g_autoptr(GPtrArray) warnings = message_list_new();
    g_autofree char *page =
        flags.reveal ? selfcheck_reveal(exam, &counts, error)
                     : selfcheck_practice(exam, (guint)flags.sets, &counts, warnings, error);
    bool written = page && output_write(flags.out, page, strlen(page), error) &&
                   exam_commit(exam, "export selfcheck", error);
    if (written && flags.reveal)
        g_ptr_array_add(warnings, MESSAGE("selfcheck.revealed", ARG("file", flags.out)));
    if (written && counts.contradicted)
        g_ptr_array_add(warnings,
                        MESSAGE("selfcheck.contradicted", ARG("count", counts.contradicted)));
    cli_warn_all(warnings);
    if (!written)
        return STATUS_FAILED;
    SAY("selfcheck.done", ARG("file", flags.out), ARG("reveal", flags.reveal),
        ARG("sets", counts.sets), ARG("tasks", counts.tasks), ARG("kb", strlen(page) / 1024));
    return counts.contradicted ? STATUS_LOOK : STATUS_DONE;
}
