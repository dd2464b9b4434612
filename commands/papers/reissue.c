#include "commands/papers/reissue.h"

#include "commands/format_choice.h"
#include "commands/setup/configure.h"
#include "exam/record/reissues.h"
#include "exam/record/stamps.h"
#include "generator/papers.h"
#include "generator/reissue/template_check.h"
#include "grader/identity/handle.h"
#include "publish/practice.h"
#include "solver/key_files.h"

void reissue_result_free(ReissueResult *result)
{
    g_clear_pointer(&result->changes, g_array_unref);
    g_clear_pointer(&result->holders, g_hash_table_unref);
    g_clear_pointer(&result->students, g_ptr_array_unref);
    g_clear_pointer(&result->everyone, g_ptr_array_unref);
    g_free(result);
}

bool command_needs_reissue(const GError *error)
{
    g_autoptr(Message) whole = error ? error_message(error) : NULL;
    for (const Arg *arg = whole ? whole->args : NULL; arg && arg->name; arg++)
        if (arg->type == ARG_MESSAGE && arg->message &&
            g_str_equal(arg->message->key, "settings.changed"))
            return true;
    return false;
}

/* A variant's number, a code that the paper has or had, or a student. An id such as "007" is not
 * taken for a variant. */
static bool add_named(GHashTable *codes, Exam *exam, const StudentIndex *index, const char *word,
                      GError **error)
{
    gint64 variant;
    g_autofree char *code = g_ascii_strup(word, -1);
    if (*word != '0' &&
        g_ascii_string_to_signed(word, 10, 1, exam->settings->variants, &variant, NULL)) {
        g_autoptr(GPtrArray) papers = record_list_papers(exam->record, PAPER_EXAM);
        PTR_ARRAY_FOREACH (const Paper, paper, papers)
            if (paper->variant == variant)
                g_hash_table_add(codes, g_strdup(paper->code));
    } else if (record_has_paper(exam->record, code)) {
        g_hash_table_add(codes, record_current_code(exam->record, code));
    } else {
        const Student *student = student_index_find(index, word, error);
        if (!student)
            return false;
        g_hash_table_add(codes, g_strdup(student->paper));
    }
    return true;
}

static GPtrArray *choose_papers(Exam *exam, const char *only, GError **error)
{
    g_autoptr(GPtrArray) all = record_paper_codes(exam->record, PAPER_EXAM);
    g_ptr_array_extend_and_steal(all, record_paper_codes(exam->record, PAPER_EXPORTED));
    if (!only)
        return g_steal_pointer(&all);

    g_autoptr(GPtrArray) students = record_students(exam->record);
    g_autoptr(StudentIndex) index = student_index_new(students, exam->settings->personal);
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) words = g_strsplit_set(only, ",;\n", -1);
    for (char **word = words; *word; word++)
        if (*g_strstrip(*word) && !add_named(named, exam, index, *word, error))
            return NULL;
    if (g_hash_table_size(named) == 0) {
        (void)FAIL_USAGE(error, "reissue.nobody", ARG("only", only));
        return NULL;
    }
    GPtrArray *codes = g_ptr_array_new_with_free_func(g_free);
    PTR_ARRAY_FOREACH (const char, code, all)
        if (g_hash_table_contains(named, code))
            g_ptr_array_add(codes, g_strdup(code));
    return codes;
}

static void find_holders(ReissueResult *result, Record *record, bool is_applied)
{
    result->everyone = record_students(record);
    result->students = student_list_enrolled(result->everyone);
    result->holders =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_today = g_hash_table_new(g_str_hash, g_str_equal);
    ARRAY_FOREACH (const PaperChange, change, result->changes) {
        GPtrArray *holders = g_ptr_array_new();
        g_hash_table_insert(result->holders, change->old, holders);
        g_hash_table_insert(by_today, is_applied ? change->code : change->old, holders);
    }
    PTR_ARRAY_FOREACH (Student, student, result->everyone) {
        GPtrArray *holders = g_hash_table_lookup(by_today, student->paper);
        if (holders && (result->personal || !student->withdrawn))
            g_ptr_array_add(holders, student);
    }
}

static bool admit_newcomers(Exam *exam, const GenerateRequest *request, GPtrArray *warnings,
                            GError **error)
{
    if (!request->roster)
        return true;
    IssueCounts counts;
    g_autoptr(GPtrArray) listed =
        command_admit_roster(exam, request, NULL, &counts, warnings, error);
    return listed;
}

/* No file may go on showing the old paper, whichever formats were asked for now. */
static bool write_files(Exam *exam, Formats formats, bool has_changes, Outcome *outcome,
                        GError **error)
{
    if (!has_changes)
        return papers_write(exam, formats, error);
    if (!papers_write(exam, formats | paper_files_written("papers", exam), error))
        return false;
    if (!record_has_outputs(exam->record, "key"))
        return true;
    g_autoptr(SolveReport) report = solve_exam(exam, &(SolveOptions){.use = GPU_USE_OFF}, error);
    if (report)
        outcome_add_all(outcome->warnings, report->changes);
    return report && key_files_write(exam, report, key_files_formats(exam), error);
}

static void tell(const ReissueResult *result, const char *dir, Outcome *outcome)
{
    guint counts[REISSUE_NUMBERS + 1] = {0}, exported = 0;
    ARRAY_FOREACH (const PaperChange, change, result->changes) {
        counts[change->kind]++;
        exported += change->purpose == PAPER_EXPORTED;
    }
    if (result->changes->len > 0)
        OUTCOME_DONE(outcome, "reissue.done", ARG("dir", dir), ARG("count", result->changes->len),
                     ARG("numbers", counts[REISSUE_NUMBERS]), ARG("keys", counts[REISSUE_KEY]));
    if (exported > 0)
        OUTCOME_WARN(outcome, "reissue.export-again", ARG("count", exported));
}

ReissueResult *command_reissue(const ReissueRequest *request, Outcome *outcome, GError **error)
{
    const GenerateRequest *generate = &request->generate;
    bool apply = !generate->dry_run;
    Formats formats;
    if (!format_choice(generate->formats, ALL_FORMATS, ALL_FORMATS, &formats, outcome, error))
        return NULL;
    g_autoptr(Exam) exam = exam_open_corrected(generate->dir, request->settings, EXAM_WRITE, error);
    g_autoptr(GPtrArray) codes = exam ? choose_papers(exam, request->only, error) : NULL;
    if (!codes)
        return NULL;

    g_autoptr(ReissueResult) result = g_new(ReissueResult, 1);
    *result = (ReissueResult){
        .changes = reissue_papers(exam, codes, apply, outcome->warnings, error),
        .papers = codes->len,
        .personal = exam->settings->personal,
    };
    if (!result->changes || (apply && !admit_newcomers(exam, generate, outcome->warnings, error)))
        return NULL;
    find_holders(result, exam->record, apply);
    if (!apply)
        return db_check(exam->record->db, error) ? g_steal_pointer(&result) : NULL;

    if (!request->only) /* else it would tell of the papers that were left out on purpose */
        template_check(exam, outcome->warnings);
    bool written = practice_check_posted(exam, PAPER_EXAM, outcome->warnings, error) &&
                   (!request->settings || command_stage_settings(exam, request->seen, error)) &&
                   write_files(exam, formats, result->changes->len > 0, outcome, error);
    if (!written || !exam_commit(exam, "reissue", error))
        return NULL;
    tell(result, generate->dir, outcome);
    return g_steal_pointer(&result);
}
