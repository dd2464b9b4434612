#include "commands/publishing/assignment.h"

#include "base/error.h"
#include "base/output.h"
#include "commands/out_path.h"
#include "exam/record/former_names.h"
#include "exam/record/numbered.h"
#include "grader/stages.h"
#include "publish/moodle/assignment.h"
#include "publish/schedule.h"

static GArray *read_worksheet(const InputFile *file, GError **error)
{
    g_autoptr(Book) book = input_read(file->bytes, NULL, error);
    GArray *worksheet = book ? moodle_worksheet_read(book, error) : NULL;
    if (!worksheet)
        (void)FAIL_AROUND(error, "place.file", ARG("file", file->name));
    return worksheet;
}

/* With no file to show for it, the reasons must still reach the lecturer. */
static bool check_anybody(const GArray *recipients, const AssignmentRequest *request,
                          Outcome *outcome, GError **error)
{
    if (recipients->len > 0)
        return true;
    outcome_add_all(outcome->warnings, outcome->problems);
    g_ptr_array_set_size(outcome->problems, 0);
    return FAIL(error, "assignment.nobody", ARG("file", request->worksheet.name),
                ARG("papers", request->papers));
}

static bool send_papers(Exam *exam, const GArray *worksheet, const AssignmentRequest *request,
                        Outcome *outcome, GError **error)
{
    if (record_numbered(exam->record))
        return FAIL(error, "assignment.numbered");
    g_autofree char *path = g_build_filename(request->out, ASSIGNMENT_PAPERS, NULL);
    g_autoptr(GPtrArray) students = record_students(exam->record);
    g_autoptr(StudentIndex) index = student_index_new(students, exam->settings->personal);
    student_index_add_former(index, record_former_names(exam->record));
    g_autoptr(GArray) recipients =
        recipients_find(worksheet, index, outcome->problems, outcome->warnings);
    /* It holds everyone's papers, so it is no more for one student's eyes than the key is. */
    if (!out_path_check(exam, path, true, error) ||
        !check_anybody(recipients, request, outcome, error))
        return false;
    g_autoptr(GBytes) zip = assignment_papers_zip(exam, recipients, error);
    if (!zip || !output_write_bytes(path, zip, error))
        return false;
    OUTCOME_DONE(outcome, "assignment.papers-done", ARG("file", path),
                 ARG("count", recipients->len));
    return true;
}

static bool check_maximum(const GArray *worksheet, const char *file, GError **error)
{
    ARRAY_FOREACH (const Participant, participant, worksheet)
        if (participant->maximum <= 0)
            return FAIL(error, "assignment.no-maximum", ARG("file", file),
                        ARG("row", participant->row));
    return true;
}

static void warn_of_deadlines(Exam *exam, const GPtrArray *students, Outcome *outcome)
{
    gint64 last = 0;
    PTR_ARRAY_FOREACH (const StudentResult, result, students) {
        gint64 deadline =
            schedule_deadline(exam->record, &exam->settings->server, result->student->number);
        last = MAX(last, deadline);
    }
    if (last <= g_get_real_time() / G_USEC_PER_SEC)
        return;
    g_autofree char *time = schedule_print(last, &exam->settings->server, exam->wording);
    OUTCOME_PROBLEM(outcome, "assignment.early", ARG("time", time));
}

static bool send_marks(Exam *exam, const GArray *worksheet, const AssignmentRequest *request,
                       Outcome *outcome, GError **error)
{
    g_autofree char *grades_path = g_build_filename(request->out, ASSIGNMENT_GRADES, NULL);
    g_autofree char *zip_path = g_build_filename(request->out, ASSIGNMENT_FEEDBACK, NULL);
    if (!check_maximum(worksheet, request->worksheet.name, error) ||
        !out_path_check(exam, zip_path, true, error))
        return false;
    g_autoptr(Results) results = stages_run(exam, error);
    if (!results)
        return false;
    g_autoptr(GArray) recipients =
        recipients_find(worksheet, results->student_index, outcome->problems, outcome->warnings);
    assignment_keep_graded(recipients, results, outcome->problems, outcome->warnings);
    if (!check_anybody(recipients, request, outcome, error))
        return false;

    guint rows;
    g_autoptr(GBytes) grades =
        assignment_worksheet(recipients, results, &rows, outcome->problems, outcome->warnings);
    g_autoptr(GBytes) zip = assignment_feedback_zip(exam, recipients, results, error);
    if (!zip || !output_write_bytes(zip_path, zip, error) ||
        !output_write_bytes(grades_path, grades, error))
        return false;
    OUTCOME_DONE(outcome, "assignment.marks-done", ARG("grades", grades_path), ARG("rows", rows),
                 ARG("max", g_array_index(worksheet, Participant, 0).maximum),
                 ARG("feedback", zip_path), ARG("count", recipients->len));
    warn_of_deadlines(exam, results->students, outcome);
    guint problems = results_problems(results);
    if (problems > 0)
        OUTCOME_PROBLEM(outcome, "moodle.problems", ARG("count", problems), ARG("dir", exam->dir));
    return true;
}

bool command_export_assignment(const AssignmentRequest *request, Outcome *outcome, GError **error)
{
    g_autoptr(Exam) exam = exam_open(request->dir, EXAM_READ, error);
    g_autoptr(GArray) worksheet = exam ? read_worksheet(&request->worksheet, error) : NULL;
    if (!worksheet ||
        !(request->papers ? send_papers : send_marks)(exam, worksheet, request, outcome, error))
        return false;
    outcome->needs_look = outcome->problems->len > 0;
    return true;
}
