#include "grader/grading.h"

#include "grader/intake/stored_reading.h"
#include "grader/quote.h"
#include "grader/reports/reports.h"
#include "grader/review/marks_book.h"

#define FORMATS_NOTE "feedback formats"

void grading_set_formats(Exam *exam, Formats formats)
{
    g_autoptr(json_t) json = json_integer(formats);
    record_set_note(exam->record, FORMATS_NOTE, json);
}

static Formats feedback_formats(Exam *exam)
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
    g_ptr_array_unref(grading->notes);
    g_free(grading);
}

static void add_problem(Results *results, const char *file, Message *taken)
{
    Concern concern = {quote_line(file), NULL, taken, true};
    g_array_append_val(results->concerns, concern);
}

Grading *grading_run(Exam *exam, const GPtrArray *missing, GError **error)
{
    g_autoptr(Grading) grading = g_new(Grading, 1);
    *grading = (Grading){.decided = message_list_new(), .notes = message_list_new()};
    g_autoptr(GPtrArray) faults = message_list_new();
    marks_book_read(exam, grading->decided, faults);
    g_autoptr(GHashTable) reread = stored_readings_refresh(exam->record);
    grading->results = results_compute(exam, error);
    if (!grading->results || (faults->len == 0 && !marks_book_write(exam, grading->results, error)))
        return NULL;

    g_autofree char *marks_path = exam_path(exam, MARKS_BOOK);
    for (guint i = 0; i < faults->len; i++)
        add_problem(grading->results, marks_path, message_copy(faults->pdata[i]));
    for (guint i = 0; missing && i < missing->len; i++)
        add_problem(grading->results, missing->pdata[i], MESSAGE("system.no-such-file"));

    grading->changes = changes_note(exam->record, grading->results, reread);
    /* A record that has failed reads as empty, and must not be reported as such. */
    bool written =
        db_check(exam->record->db, error) &&
        reports_write(exam, grading->results, feedback_formats(exam), grading->notes, error);
    return written ? g_steal_pointer(&grading) : NULL;
}
