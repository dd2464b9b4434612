/* Reports are first planned and then written. Each file has a digest of all that it would show, and
 * becomes a job only when that differs from the one it was last written from. The jobs then run
 * side by side. A spreadsheet that the lecturer has edited is backed up before it is replaced. */
#include "grader/reports/reports.h"

#include "base/output.h"
#include "base/parallel.h"
#include "exam/outputs.h"
#include "formats/files/input.h"
#include "grader/labs/lab_copying.h"
#include "grader/reports/backup.h"
#include "grader/reports/digest.h"
#include "grader/reports/feedback.h"
#include "grader/reports/grade_sheet.h"
#include "grader/reports/gradebook.h"
#include "grader/reports/lab_feedback.h"
#include "grader/reports/overview.h"

#define STAMP_FILE "results/.stamp"
#define STAMP_NOTE "reports stamp"
#define MARKS_NOTE "reported marks"
#define WRITTEN_NOTE "written reports"

typedef enum { JOB_GRADEBOOK, JOB_CSV, JOB_SHEET_XLSX, JOB_SHEET_PDF, JOB_FEEDBACK } JobType;

/* A file that has to be written. */
typedef struct {
    JobType type;
    const void *subject; /* a GradeSheet or a StudentResult */
    Format format;
    char *path;
} ReportJob;

typedef struct {
    Report report;
    Exam *exam;
    Outputs *outputs;
    Backups *backups;
    char *common;        /* the digest that every report depends on */
    GHashTable *digests; /* by StudentResult */
    const char *source;  /* the digest of everything */
    bool distrust;       /* of what the record says is up to date */
    bool fonts;
    GArray *jobs;
} ReportRun;

static void job_clear(void *job)
{
    g_free(((ReportJob *)job)->path);
}

static bool write_feedback(const ReportRun *run, const ReportJob *job, GError **error)
{
    const StudentResult *result = job->subject;
    g_autoptr(Doc) doc = feedback_document(run->exam, run->report.results, result, error);
    g_autofree char *caption =
        WORDING_TEXT(run->report.wording, "feedback.caption", ARG("name", result->student->name),
                     ARG("title", run->report.settings->title));
    return doc && render_file(job->path, job->format, doc, caption, run->report.wording, error);
}

static bool write_gradebook(const ReportRun *run, const char *path, GError **error)
{
    g_autoptr(GArray) like_programs = lab_copying_find(run->exam, run->report.results);
    return gradebook_write(&run->report, like_programs, path, error);
}

static bool do_job(guint index, void *data, GError **error)
{
    const ReportRun *run = data;
    const ReportJob *job = &g_array_index(run->jobs, ReportJob, index);
    switch (job->type) {
    case JOB_GRADEBOOK:
        return write_gradebook(run, job->path, error);
    case JOB_CSV:
        return overview_write_csv(&run->report, job->path, error);
    case JOB_SHEET_XLSX:
        return grade_sheet_write_xlsx(job->subject, job->path, error);
    case JOB_SHEET_PDF:
        return grade_sheet_write_pdf(job->subject, job->path, error);
    default:
        return write_feedback(run, job, error);
    }
}

/* Adds the job unless its file is up to date. */
static void want(ReportRun *run, ReportJob job, const char *relative, const char *source,
                 bool edited)
{
    if (!run->fonts && g_str_has_suffix(relative, ".pdf"))
        return;
    job.path = outputs_want(run->outputs, relative, source);
    if (!job.path && (edited || run->distrust))
        job.path = exam_stage(run->exam, relative);
    if (job.path)
        g_array_append_val(run->jobs, job);
}

static bool want_spreadsheet(ReportRun *run, ReportJob job, const char *relative,
                             const char *source, GError **error)
{
    bool edited;
    if (!backups_watch(run->backups, relative, &edited, error))
        return false;
    want(run, job, relative, source, edited);
    return true;
}

static char *source_of(const ReportRun *run, const GPtrArray *students, const char *more)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(sum, (const guchar *)run->common, -1);
    g_checksum_update(sum, (const guchar *)more, -1);
    for (guint i = 0; i < students->len; i++)
        g_checksum_update(sum, g_hash_table_lookup(run->digests, students->pdata[i]), -1);
    return g_strdup(g_checksum_get_string(sum));
}

static bool want_sheet(ReportRun *run, const GradeSheet *sheet, GError **error)
{
    g_autoptr(GPtrArray) students = g_ptr_array_new();
    PTR_ARRAY_FOREACH (const SheetLine, line, sheet->lines)
        g_ptr_array_add(students, (void *)line->source);
    g_autofree char *source = source_of(run, students, "");
    g_autofree char *pdf = g_strdup_printf("results/sheets/%s.pdf", sheet->stem);
    g_autofree char *xlsx = g_strdup_printf("results/sheets/%s.xlsx", sheet->stem);
    want(run, (ReportJob){JOB_SHEET_PDF, sheet}, pdf, source, false);
    return want_spreadsheet(run, (ReportJob){JOB_SHEET_XLSX, sheet}, xlsx, source, error);
}

char *reports_feedback_file(const Student *student, Format format)
{
    g_autofree char *name = g_strdelimit(output_file_name(student->name), " ", '_');
    return g_strdup_printf("results/feedback/%s_%" G_GINT64_FORMAT ".%s", name, student->number,
                           format_extension(format));
}

/* Those who have handed in nothing get none, for it holds the solutions. */
static void want_feedback(ReportRun *run, const StudentResult *result, Formats formats)
{
    g_autofree char *labs = lab_feedback_digest(run->exam, run->report.results, result);
    g_autofree char *source =
        g_strconcat(run->common, g_hash_table_lookup(run->digests, result), labs, NULL);
    for (Format format = 0; result->grade && format < FORMAT_XLSX; format++) {
        if (!(formats & FORMAT_BIT(format)))
            continue;
        g_autofree char *relative = reports_feedback_file(result->student, format);
        want(run, (ReportJob){.type = JOB_FEEDBACK, .subject = result, .format = format}, relative,
             source, false);
    }
}

static bool write_stamp(const ReportRun *run, GError **error)
{
    g_autofree char *path = exam_stage(run->exam, STAMP_FILE);
    return output_write(path, run->source, strlen(run->source), error);
}

/* A run that is cut short leaves files that the record knows nothing of. So the first file that a
 * run puts in place says what the rest are made from, and the record agrees only once that run is
 * committed. */
static bool check_stamp(ReportRun *run, GError **error)
{
    g_autofree char *path = exam_path(run->exam, STAMP_FILE);
    g_autofree char *on_disk = input_load_text(path, NULL);
    g_autoptr(json_t) note = record_note(run->exam->record, STAMP_NOTE);
    run->distrust = on_disk && g_strcmp0(on_disk, json_get_text(note, "source")) != 0;

    g_autoptr(json_t) now = json_pack("{s:s}", "source", run->source);
    record_set_note(run->exam->record, STAMP_NOTE, now);
    /* A stamp that disagrees stays until everything has been written again. */
    return run->distrust || g_strcmp0(on_disk, run->source) == 0 || write_stamp(run, error);
}

static bool plan(ReportRun *run, const GPtrArray *sheets, Formats feedback_formats, GError **error)
{
    const GPtrArray *students = run->report.results->students;
    const char *source = run->source;
    /* The gradebook is the longest job, so it starts first. */
    bool planned =
        check_stamp(run, error) &&
        want_spreadsheet(run, (ReportJob){JOB_GRADEBOOK}, "results/gradebook.xlsx", source,
                         error) &&
        want_spreadsheet(run, (ReportJob){JOB_CSV}, "results/gradebook.csv", source, error);
    for (guint i = 0; planned && i < sheets->len; i++)
        planned = want_sheet(run, sheets->pdata[i], error);
    for (guint i = 0; planned && i < students->len; i++)
        want_feedback(run, students->pdata[i], feedback_formats);
    return planned;
}

static SheetForm sheet_form(const Exam *exam)
{
    static const char *const remarks[] = {"sheet.absent", NULL};
    const Settings *settings = exam->settings;
    return (SheetForm){.wording = exam->wording,
                       .title = settings->title,
                       .university = settings->sheet.university,
                       .department = settings->sheet.department,
                       .discipline = settings->sheet.discipline,
                       .semester = settings->sheet.semester,
                       .lecturer = settings->sheet.lecturer,
                       .date = settings->sheet.date,
                       .retake = settings->sheet.sitting - 1,
                       .scale = settings->scale,
                       .remarks = remarks};
}

static GArray *sheet_lines(const Results *results)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(SheetLine));
    PTR_ARRAY_FOREACH (const StudentResult, result, results->students) {
        SheetLine line = {.student = result->student,
                          .grade = report_final_grade(result),
                          .points = result->points,
                          .remark = result->status == STUDENT_MISSING ? "sheet.absent" : NULL,
                          .source = result};
        g_array_append_val(lines, line);
    }
    return lines;
}

static GHashTable *digest_students(const Results *results)
{
    GHashTable *digests = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    PTR_ARRAY_FOREACH (StudentResult, result, results->students)
        g_hash_table_insert(digests, result, digest_student(results, result));
    return digests;
}

/* It leaves out the concerns, some of which only a run of `grade` has. */
static json_t *marks_note(const ReportRun *run, const Results *results)
{
    g_autofree char *source = source_of(run, results->students, "");
    return json_string(source);
}

bool reports_are_current(const Exam *exam, const Results *results)
{
    g_autofree char *common = digest_exam(exam, results);
    g_autoptr(GHashTable) digests = digest_students(results);
    g_autoptr(json_t) now = marks_note(&(ReportRun){.common = common, .digests = digests}, results);
    g_autoptr(json_t) reported = record_note(exam->record, MARKS_NOTE);
    g_autoptr(GPtrArray) lost = outputs_lost(exam, "results/");
    return json_equal(reported, now) && lost->len == 0;
}

bool reports_write(Exam *exam, const Results *results, Formats feedback_formats, GPtrArray *notes,
                   GError **error)
{
    g_autoptr(Outputs) outputs = outputs_new(exam, "results");
    g_autoptr(json_t) written = record_note(exam->record, WRITTEN_NOTE);
    if (!written)
        written = json_object();
    g_autoptr(Backups) backups = backups_new(exam->dir, exam->staging, written);
    g_autofree char *common = digest_exam(exam, results);
    g_autoptr(GHashTable) digests = digest_students(results);
    g_autoptr(GArray) jobs = ARRAY_NEW(ReportJob, job_clear);
    ReportRun run = {.report = {results, exam->settings, exam->wording},
                     .exam = exam,
                     .outputs = outputs,
                     .backups = backups,
                     .common = common,
                     .digests = digests,
                     .fonts = grade_sheets_have_fonts(notes),
                     .jobs = jobs};

    g_autofree char *concerns = digest_concerns(results);
    g_autofree char *source = source_of(&run, results->students, concerns);
    run.source = source;

    SheetForm form = sheet_form(exam);
    g_autoptr(GArray) lines = sheet_lines(results);
    g_autoptr(GPtrArray) sheets = grade_sheets_new(&form, lines);
    if (!plan(&run, sheets, feedback_formats, error) ||
        !parallel_for(jobs->len, do_job, &run, wording_title("gradebook.progress"), error) ||
        !backups_finish(backups, notes, error) || (run.distrust && !write_stamp(&run, error)))
        return false;
    g_autoptr(json_t) marks = marks_note(&run, results);
    record_set_note(exam->record, MARKS_NOTE, marks);
    record_set_note(exam->record, WRITTEN_NOTE, written);
    outputs_finish(outputs);
    return db_check(exam->record->db, error);
}
