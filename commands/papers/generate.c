#include "commands/papers/generate.h"

#include "base/array.h"
#include "commands/format_choice.h"
#include "exam/record/numbered.h"
#include "exam/students/roster.h"
#include "exam/students/student_key.h"
#include "exam/variants.h"
#include "generator/papers.h"
#include "generator/reissue/template_check.h"
#include "publish/practice.h"

void generate_result_free(GenerateResult *result)
{
    g_clear_pointer(&result->listed, g_ptr_array_unref);
    g_clear_pointer(&result->newcomers, g_ptr_array_unref);
    g_clear_pointer(&result->students, g_ptr_array_unref);
    g_clear_pointer(&result->everyone, g_ptr_array_unref);
    g_clear_pointer(&result->before, g_ptr_array_unref);
    g_clear_pointer(&result->corrections, g_array_unref);
    g_free(result);
}

static bool issue_numbered(Exam *exam, PaperWriter *writer, GenerateResult *result,
                           GPtrArray *warnings, GError **error)
{
    if (exam->settings->personal)
        return FAIL(error, "deal.personal");
    if (record_numbered(exam->record) != NUMBERED_NO)
        return true;
    if (result->before->len > 0)
        return FAIL(error, "deal.has-list");
    record_set_numbered(exam->record, NUMBERED_UNLISTED);
    return issue_papers(exam, result->listed, writer, &result->counts, warnings, error) &&
           practice_check_posted(exam, PAPER_EXAM, warnings, error);
}

GPtrArray *command_admit_roster(Exam *exam, const GenerateRequest *request, PaperWriter *writer,
                                IssueCounts *counts, GPtrArray *warnings, GError **error)
{
    if (record_numbered(exam->record) == NUMBERED_UNLISTED)
        record_set_numbered(exam->record, NUMBERED_LISTED);
    RosterOptions options = {(int)exam->settings->variants, request->encoding,
                             request->roster_bytes, !variants_follow_names(exam)};
    g_autoptr(GPtrArray) listed = roster_read(request->roster, &options, warnings, error);
    bool issued = listed && issue_papers(exam, listed, writer, counts, warnings, error);
    return issued ? g_steal_pointer(&listed) : NULL;
}

static bool issue(Exam *exam, const GenerateRequest *request, PaperWriter *writer,
                  GenerateResult *result, GPtrArray *warnings, GError **error)
{
    if (!request->roster) {
        result->listed = student_list_new();
        return !request->numbered || issue_numbered(exam, writer, result, warnings, error);
    }
    result->listed = command_admit_roster(exam, request, writer, &result->counts, warnings, error);
    return result->listed && practice_check_posted(exam, PAPER_EXAM, warnings, error);
}

/* A class list has no papers: issue_papers() gives them to those whom it adds. */
static GPtrArray *find_newcomers(const GPtrArray *listed)
{
    GPtrArray *newcomers = g_ptr_array_new();
    PTR_ARRAY_FOREACH (Student, student, listed)
        if (*student->paper)
            g_ptr_array_add(newcomers, student);
    return newcomers;
}

/* The record only adds students at the end, so the two lists run side by side. */
static GArray *find_corrections(const GPtrArray *before, const GPtrArray *after)
{
    GArray *corrections = g_array_new(FALSE, FALSE, sizeof(Correction));
    for (guint i = 0; i < MIN(before->len, after->len); i++) {
        const Student *was = before->pdata[i], *now = after->pdata[i];
        bool same = g_str_equal(was->name, now->name) && g_str_equal(was->group, now->group) &&
                    g_str_equal(was->id, now->id) && g_str_equal(was->email, now->email);
        if (!same)
            g_array_append_vals(corrections, &(Correction){was, now}, 1);
    }
    return corrections;
}

/* Papers and their list show no e-mail, which may be all that tells namesakes apart. */
static void warn_of_namesakes(const GPtrArray *students, GPtrArray *warnings)
{
    g_autoptr(GPtrArray) unnumbered = g_ptr_array_new();
    PTR_ARRAY_FOREACH (Student, student, students)
        if (!*student->id)
            g_ptr_array_add(unnumbered, student);
    g_autoptr(GHashTable) by_name = student_table_new(unnumbered, TRAIT_NAME | TRAIT_GROUP);
    PTR_ARRAY_FOREACH (const Student, student, unnumbered) {
        if (!*student->email)
            continue;
        g_autofree char *key = student_key(student, TRAIT_NAME | TRAIT_GROUP);
        const GPtrArray *namesakes = g_hash_table_lookup(by_name, key);
        bool may_swap = false;
        PTR_ARRAY_FOREACH (const Student, other, namesakes)
            may_swap |= !g_str_equal(other->paper, student->paper);
        if (may_swap)
            g_ptr_array_add(warnings,
                            MESSAGE("generate.namesake", ARG("name", student->name),
                                    ARG("email", student->email), ARG("code", student->paper)));
    }
}

GenerateResult *command_generate(const GenerateRequest *request, Outcome *outcome, GError **error)
{
    Formats formats;
    if (!format_choice(request->formats, ALL_FORMATS, ALL_FORMATS, &formats, outcome, error))
        return NULL;
    bool issues = request->roster || request->numbered;
    if (request->roster && request->numbered) {
        (void)FAIL_USAGE(error, "deal.list-given");
        return NULL;
    }
    if (!issues && !exam_has_record(request->dir)) {
        (void)FAIL_USAGE(error, "generate.no-roster");
        return NULL;
    }
    g_autoptr(Exam) exam = exam_open(request->dir, issues ? EXAM_ISSUE : EXAM_WRITE, error);
    if (!exam)
        return NULL;
    if (exam->loss)
        g_ptr_array_add(outcome->warnings, message_copy(exam->loss));

    g_autoptr(GenerateResult) result = g_new0(GenerateResult, 1);
    result->before = record_students(exam->record);
    g_autoptr(PapersUpdate) update = papers_update_new(exam, formats);
    if (!issue(exam, request, request->dry_run ? NULL : update->writer, result, outcome->warnings,
               error))
        return NULL;
    result->newcomers = find_newcomers(result->listed);
    result->everyone = record_students(exam->record);
    result->corrections = find_corrections(result->before, result->everyone);
    result->students = student_list_enrolled(result->everyone);
    if (result->newcomers->len > 0)
        warn_of_namesakes(result->students, outcome->warnings);
    /* Closing the exam takes back what is not committed. */
    if (request->dry_run)
        return db_check(exam->record->db, error) ? g_steal_pointer(&result) : NULL;

    template_check(exam, outcome->warnings);
    if (!papers_update_finish(update, error) ||
        (result->corrections->len > 0 && !papers_write_others(exam, update->formats, error)) ||
        !exam_commit(exam, "generate", error))
        return NULL;
    const IssueCounts *counts = &result->counts;
    if (record_numbered(exam->record) == NUMBERED_UNLISTED) {
        OUTCOME_DONE(outcome, "deal.issued", ARG("dir", request->dir),
                     ARG("count", exam->settings->variants));
        return g_steal_pointer(&result);
    }
    OUTCOME_DONE(outcome, "generate.done", ARG("dir", request->dir),
                 ARG("students", result->students->len), ARG("new", counts->new_students),
                 ARG("corrected", counts->corrected_students),
                 ARG("unlisted", counts->unlisted_students), ARG("papers", counts->new_papers));
    return g_steal_pointer(&result);
}
