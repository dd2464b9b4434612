#include "grader/grading.h"

#include "base/error.h"
#include "grader/intake/stored_reading.h"
#include "grader/reports/reports.h"
#include "grader/review/class_review.h"
#include "grader/review/marks_book.h"

#define FORMATS_NOTE "feedback formats"

void grading_set_formats(Exam *exam, Formats formats)
{
    g_autoptr(json_t) json = json_integer(formats);
    record_set_note(exam->record, FORMATS_NOTE, json);
}

Formats grading_formats(Exam *exam)
{
    g_autoptr(json_t) json = record_note(exam->record, FORMATS_NOTE);
    return json ? (Formats)json_integer_value(json) & FEEDBACK_FORMATS : FORMAT_BIT(FORMAT_HTML);
}

void grading_free(Grading *grading)
{
    if (!grading)
        return;
    g_clear_pointer(&grading->changes, g_array_unref);
    results_free(grading->results);
    g_ptr_array_unref(grading->decided);
    g_ptr_array_unref(grading->faults);
    g_ptr_array_unref(grading->notes);
    g_free(grading);
}

Grading *grading_new(Exam *exam, GError **error)
{
    Results *results = stages_run(exam, error);
    if (!results)
        return NULL;
    Grading *grading = g_new(Grading, 1);
    *grading = (Grading){.results = results,
                         .decided = message_list_new(),
                         .faults = message_list_new(),
                         .notes = message_list_new()};
    return grading;
}

static bool take_decisions(Exam *exam, Grading *grading, GError **error)
{
    if (stages_rerun(exam, grading->results, error) < 0)
        return false;
    g_ptr_array_set_size(grading->decided, 0);
    g_ptr_array_set_size(grading->faults, 0);
    marks_book_read(exam, grading->results, grading->decided, grading->faults);
    return grading->decided->len == 0 || stages_rerun(exam, grading->results, error) >= 0;
}

static bool write_reports(Exam *exam, Grading *grading, GError **error)
{
    g_ptr_array_set_size(grading->notes, 0);
    /* A record that has failed reads as empty, and must not be reported as such. */
    if (!db_check(exam->record->db, error))
        return false;
    /* A workbook with a fault holds typing that has not been taken yet, so it stays. */
    if (grading->faults->len == 0 && !marks_book_write(exam, grading->results, error))
        return false;
    return reports_write(exam, grading->results, grading_formats(exam), grading->notes, error);
}

static bool report(Exam *exam, Grading *grading, const GPtrArray *missing, GError **error)
{
    /* After an upgrade the stored files are read again. That waits until now, since the decisions
     * just taken name the works as the lecturer saw them. */
    g_autoptr(GHashTable) reread = stored_readings_refresh(exam->record);
    if (reread) {
        results_free(grading->results);
        grading->results = stages_run(exam, error);
        if (!grading->results)
            return false;
    }

    g_autofree char *marks_path = exam_path(exam, MARKS_BOOK);
    for (guint i = 0; i < grading->faults->len; i++)
        class_review_add_problem(grading->results, marks_path,
                                 message_copy(grading->faults->pdata[i]));
    for (guint i = 0; missing && i < missing->len; i++)
        class_review_add_problem(grading->results, missing->pdata[i],
                                 MESSAGE("system.no-such-file"));

    g_clear_pointer(&grading->changes, g_array_unref);
    grading->changes = changes_note(exam->record, grading->results, reread);
    return write_reports(exam, grading, error);
}

bool grading_finish(Exam *exam, Grading *grading, const GPtrArray *missing, GError **error)
{
    return take_decisions(exam, grading, error) && report(exam, grading, missing, error);
}

bool grading_finish_with_copy(Exam *exam, Grading *grading, const InputFile *copy, GError **error)
{
    if (!take_decisions(exam, grading, error))
        return false;
    /* The workbook itself must be rewritten with the copy's points, which a fault forbids. */
    if (grading->faults->len > 0)
        return FAIL(error, "marks.mend-first", ARG("file", MARKS_BOOK),
                    ARG("cause", (const Message *)grading->faults->pdata[0]));

    g_autoptr(GPtrArray) faults = message_list_new();
    if (!marks_book_read_copy(exam, grading->results, copy, grading->decided, faults, error) ||
        stages_rerun(exam, grading->results, error) < 0 || !report(exam, grading, NULL, error))
        return false;
    g_ptr_array_extend_and_steal(grading->faults, g_steal_pointer(&faults));
    return true;
}

Grading *grading_run(Exam *exam, const GPtrArray *missing, GError **error)
{
    g_autoptr(Grading) grading = grading_new(exam, error);
    return grading && grading_finish(exam, grading, missing, error) ? g_steal_pointer(&grading)
                                                                    : NULL;
}
