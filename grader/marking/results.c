#include "grader/marking/results.h"

#include <math.h>

#include "base/error.h"
#include "base/parallel.h"
#include "exam/record/access.h"
#include "exam/record/draft.h"
#include "exam/record/former_names.h"
#include "grader/intake/label.h"
#include "grader/marking/attempts.h"
#include "grader/quote.h"

/* Lifts what is a half in decimals, and a hair under it in binary. */
static const double HAIR = 1e-7;

double results_round(double points)
{
    return floor(points * 100 + 0.5 + HAIR) / 100;
}

const GradeStep *results_grade(const Settings *settings, double points, double max_points)
{
    const GradeStep *step = (const GradeStep *)settings->scale->data;
    const GradeStep *last = step + settings->scale->len - 1;
    while (step < last &&
           results_round(points) * 100 + HAIR < step->percent * results_round(max_points))
        step++;
    return step;
}

const char *student_status_name(StudentStatus status)
{
    static const char *const names[] = {"graded", "missing", "review"};
    return names[status];
}

static void column_clear(void *data)
{
    AnswerColumn *column = data;
    g_free(column->label);
    g_free(column->prompt);
}

static bool add_columns(GArray *columns, const Settings *settings, const Task *task, GError **error)
{
    const TaskSettings *own = settings_task(settings, task->number);
    guint count = task->questions->len;
    if (!own)
        return FAIL(error, "record.damaged");
    if (!settings_check_points(settings, own, count, error))
        return false;
    /* Rounding the running sum makes a point over three answers 0.33, 0.34 and 0.33. */
    double sum = 0;
    for (guint i = 0; i < count; i++) {
        const Question *question = task->questions->pdata[i];
        double before = results_round(sum);
        sum += settings_points(own, i, count);
        AnswerColumn column = {g_strdup(question->label), g_strdup(question->prompt), task->number,
                               i, results_round(results_round(sum) - before)};
        g_array_append_val(columns, column);
    }
    return true;
}

GArray *results_columns(Exam *exam, GError **error)
{
    g_autoptr(GPtrArray) codes = record_paper_codes(exam->record, PAPER_EXAM);
    if (codes->len == 0) {
        if (db_check(exam->record->db, error))
            (void)FAIL(error, "record.not-issued", ARG("dir", exam->dir));
        return NULL;
    }
    g_autoptr(Paper) paper = record_paper(exam->record, codes->pdata[0], PAPER_BARE, error);
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(AnswerColumn));
    g_array_set_clear_func(columns, column_clear);
    for (guint i = 0; paper && i < paper->tasks->len; i++)
        if (!add_columns(columns, exam->settings, paper->tasks->pdata[i], error))
            return NULL;
    return paper ? g_steal_pointer(&columns) : NULL;
}

int results_find_column(const GArray *columns, const char *label)
{
    Label scanned;
    if (!label_scan(label, &scanned) || *scanned.rest)
        return -1;
    for (guint i = 0; i < columns->len; i++)
        if (g_str_equal(g_array_index(columns, AnswerColumn, i).label, scanned.text))
            return (int)i;
    return -1;
}

static void free_students(GPtrArray *students, guint columns)
{
    for (guint i = 0; i < students->len; i++)
        scores_free(((StudentResult *)students->pdata[i])->scores, columns);
    g_ptr_array_unref(students);
}

void results_free(Results *results)
{
    if (!results)
        return;
    free_students(results->students, results->columns->len);
    free_students(results->withdrawn, results->columns->len);
    g_array_unref(results->concerns);
    g_array_unref(results->columns);
    g_hash_table_unref(results->papers);
    g_clear_pointer(&results->works, g_ptr_array_unref);
    decisions_free(results->decisions);
    student_index_free(results->student_index);
    g_ptr_array_unref(results->roster);
    g_free(results);
}

static int compare_number(const void *student, const void *result)
{
    gint64 wanted = ((const Student *)student)->number;
    gint64 found = (*(StudentResult *const *)result)->student->number;
    return (wanted > found) - (wanted < found);
}

static guint index_of(const Results *results, const Student *student)
{
    void **found = bsearch(student, results->students->pdata, results->students->len,
                           sizeof(void *), compare_number);
    g_assert(found);
    return (guint)(found - results->students->pdata);
}

const StudentResult *results_of(const Results *results, const Student *student)
{
    for (guint i = 0; i < results->withdrawn->len; i++)
        if (((const StudentResult *)results->withdrawn->pdata[i])->student->number ==
            student->number)
            return results->withdrawn->pdata[i];
    return results->students->pdata[index_of(results, student)];
}

const Work *results_find_work(const Results *results, const char *word, GError **error)
{
    gint64 number = 0;
    g_ascii_string_to_signed(word, 10, 1, G_MAXINT64, &number, NULL);
    for (guint i = 0; i < results->works->len; i++)
        if (((const Work *)results->works->pdata[i])->number == number)
            return results->works->pdata[i];
    g_autofree char *excerpt = quote_excerpt(word);
    (void)FAIL(error, "decision.no-work", ARG("word", excerpt));
    return NULL;
}

guint results_count(const Results *results, StudentStatus status)
{
    guint count = 0;
    for (guint i = 0; i < results->students->len; i++)
        count += ((const StudentResult *)results->students->pdata[i])->status == status;
    return count;
}

guint results_problems(const Results *results)
{
    guint count = 0;
    for (guint i = 0; i < results->concerns->len; i++)
        count += g_array_index(results->concerns, Concern, i).needs_action;
    return count;
}

typedef struct {
    Exam *exam;
    Results *results;
    Marking marking;
    Concerns concerns; /* those about no one student */
    GPtrArray *codes, *papers;
    GPtrArray *works, *lists; /* for each student: their Works, and their Concerns */
    GHashTable *quoted;       /* the codes of the papers whose text is needed */
} Computing;

static bool load_paper(guint index, void *data, GError **error)
{
    Computing *computing = data;
    const char *code = computing->codes->pdata[index];
    int parts = PAPER_KEYS | (g_hash_table_contains(computing->quoted, code) ? PAPER_TEXT : 0);
    return (computing->papers->pdata[index] =
                record_paper(computing->exam->record, code, parts, error));
}

/* A free-form work may quote its paper, so the reader needs that paper's text. */
static GHashTable *find_quoted_codes(const Results *results)
{
    GHashTable *codes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < results->works->len; i++) {
        const Work *work = results->works->pdata[i];
        const Decision *variant = DECIDED(results->decisions, DECISION_VARIANT, work->number);
        if (work->match.student && work->submission && work->submission->lines->len > 0)
            g_hash_table_add(codes,
                             (char *)(variant ? variant->paper : work->match.student->paper));
    }
    return codes;
}

/* Exported tasks may be thousands, so only those that somebody answers are loaded. */
static void add_answered_codes(Computing *computing)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < computing->codes->len; i++)
        g_hash_table_add(seen, computing->codes->pdata[i]);
    for (guint i = 0; i < computing->results->works->len; i++) {
        const Submission *submission = ((Work *)computing->results->works->pdata[i])->submission;
        for (guint j = 0; submission && j < submission->answers->len; j++) {
            char *code = g_array_index(submission->answers, TypedAnswer, j).paper;
            if (code && g_hash_table_add(seen, code) &&
                record_has_paper(computing->exam->record, code))
                g_ptr_array_add(computing->codes, g_strdup(code));
        }
    }
}

static bool load_papers(Computing *computing, GError **error)
{
    add_answered_codes(computing);
    g_ptr_array_set_size(computing->papers, (int)computing->codes->len);
    bool loaded = parallel_for(computing->codes->len, load_paper, computing,
                               wording_title("grade.loading"), error);
    for (guint i = 0; i < computing->papers->len; i++) {
        Paper *paper = computing->papers->pdata[i];
        if (paper)
            g_hash_table_insert(computing->results->papers, paper->code, paper);
        if (paper && paper->purpose == PAPER_EXAM && !computing->exam->settings->personal)
            g_ptr_array_add(computing->marking.variants, paper);
    }
    return loaded;
}

static void check_key(Computing *computing, const Paper *paper, const AnswerColumn *column)
{
    const Decisions *decisions = computing->results->decisions;
    const Task *task = scoring_task(paper, column->task);
    if (!task || column->index >= task->keys->len ||
        key_status(task->keys->pdata[column->index]) != GPU_CONTRADICTED ||
        scoring_voided(decisions, paper->code, column))
        return;
    const Key *key = task->keys->pdata[column->index];
    const Question *question = task->questions->pdata[column->index];
    g_autofree char *right = key_describe(question, key->right, computing->exam->wording);
    g_autofree char *seen = key_describe(question, key->evidence.values, computing->exam->wording);
    Message *cause =
        MESSAGE("concern.contradicted", ARG("variant", paper->variant), ARG("code", paper->code),
                ARG("label", column->label), ARG("right", right), ARG("seen", seen));
    if (DECIDED(decisions, DECISION_ACCEPT, .paper = paper->code, .label = column->label)) {
        concern_note(&computing->concerns, NULL, NULL, cause);
        return;
    }
    Message *remedies = NULL;
    if (key->evidence.values->len > 0) {
        g_autofree char *typed = question->type->print(
            question, &g_array_index(key->evidence.values, Value, 0), computing->exam->wording);
        g_autofree char *text = quote_for_shell(typed);
        REMEDY(&computing->concerns, &remedies, "accept", NULL, ARG("label", column->label),
               ARG("text", text), ARG("code", paper->code));
    }
    REMEDY(&computing->concerns, &remedies, "void", NULL, ARG("label", column->label),
           ARG("code", paper->code));
    concern_raise(&computing->concerns, NULL, NULL, cause, remedies);
}

static void check_keys(Computing *computing)
{
    const GArray *columns = computing->results->columns;
    for (guint i = 0; i < computing->papers->len; i++)
        for (guint j = 0; j < columns->len; j++)
            check_key(computing, computing->papers->pdata[i],
                      &g_array_index(columns, AnswerColumn, j));
}

static void add_students(Computing *computing)
{
    Results *results = computing->results;
    for (guint i = 0; i < results->roster->len; i++) {
        StudentResult *result = g_new0(StudentResult, 1);
        result->student = results->roster->pdata[i];
        result->checks_used = record_checks_used(computing->exam->record, result->student->number);
        g_ptr_array_add(results->students, result);
        g_ptr_array_add(computing->works, g_ptr_array_new());
        g_ptr_array_add(computing->lists, concern_list_new());
    }
}

static void hand_out_works(Computing *computing)
{
    guint earlier = 0;
    for (guint i = 0; i < computing->results->works->len; i++) {
        Work *work = computing->results->works->pdata[i];
        earlier += work->is_earlier;
        if (work_is_left_out(work) || work->is_page)
            continue;
        Concerns concerns = computing->concerns;
        concerns.student = work->match.student;
        for (guint j = 0; work->warnings && j < work->warnings->len; j++) {
            Concerns about_file = work->alone ? concerns : computing->concerns;
            concern_note(&about_file, &(Work){.name = work->name}, NULL,
                         message_copy(work->warnings->pdata[j]));
        }
        if (concerns.student)
            g_ptr_array_add(computing->works->pdata[index_of(computing->results, concerns.student)],
                            work);
        else
            concern_unowned(&concerns, work);
    }
    if (earlier > 0)
        concern_note(&computing->concerns, NULL, NULL,
                     MESSAGE("sitting.left-out", ARG("count", earlier)));
}

static bool mark_student(guint index, void *data, GError **error)
{
    Computing *computing = data;
    StudentResult *result = computing->results->students->pdata[index];
    Concerns concerns = computing->concerns;
    concerns.list = computing->lists->pdata[index];
    concerns.student = result->student;
    return attempts_mark(&computing->marking, computing->works->pdata[index], result, &concerns,
                         error);
}

/* Nobody is called absent while a work that may be theirs waits for a person. */
static void hold_suggested(Results *results)
{
    for (guint i = 0; i < results->works->len; i++) {
        const Work *work = results->works->pdata[i];
        const GPtrArray *suggestions = work->match.suggestions;
        for (guint j = 0;
             suggestions && !work_is_left_out(work) && !work->replaced && j < suggestions->len;
             j++) {
            StudentResult *result =
                results->students->pdata[index_of(results, suggestions->pdata[j])];
            if (result->status == STUDENT_MISSING)
                result->status = STUDENT_REVIEW;
        }
    }
}

static void note_unsent(Computing *computing)
{
    Concerns concerns = computing->concerns;
    g_autoptr(GArray) pending = draft_list_pending(computing->exam->record);
    for (guint i = 0; i < pending->len; i++) {
        concerns.student =
            student_index_by_number(concerns.student_index, g_array_index(pending, gint64, i));
        if (!concerns.student)
            continue;
        StudentResult *result = (StudentResult *)results_of(computing->results, concerns.student);
        result->unsent = true;
        concern_note(&concerns, NULL, NULL,
                     MESSAGE("concern.unsent", ARG("works", result->submissions)));
    }
}

static bool has_handed_in(const Results *results, const Student *student)
{
    for (guint i = 0; i < results->works->len; i++) {
        const Work *work = results->works->pdata[i];
        if (work->match.student == student && !work->ignored)
            return true;
    }
    return false;
}

/* They are marked like the rest, so that their works are still theirs and `show` can tell of them.
 * All that is said of one is that works were handed in, in case it is the wrong student. */
static void set_withdrawn_apart(Computing *computing)
{
    Results *results = computing->results;
    for (guint i = results->concerns->len; i-- > 0;) {
        const Student *student = g_array_index(results->concerns, Concern, i).student;
        if (student && student->withdrawn)
            g_array_remove_index(results->concerns, i);
    }
    for (guint i = results->students->len; i-- > 0;)
        if (((const StudentResult *)results->students->pdata[i])->student->withdrawn)
            g_ptr_array_insert(results->withdrawn, 0,
                               g_ptr_array_steal_index(results->students, i));

    Concerns concerns = computing->concerns;
    for (guint i = 0; i < results->withdrawn->len; i++) {
        concerns.student = ((const StudentResult *)results->withdrawn->pdata[i])->student;
        if (has_handed_in(results, concerns.student))
            concern_note(&concerns, NULL, NULL, MESSAGE("withdraw.has-works"));
    }
}

static bool mark_class(Exam *exam, Results *results, GError **error)
{
    g_autofree char *dir = quote_for_shell(exam->dir);
    g_autoptr(GPtrArray) codes = record_paper_codes(exam->record, PAPER_EXAM);
    g_autoptr(GPtrArray) papers = g_ptr_array_new();
    g_autoptr(GPtrArray) variants = g_ptr_array_new();
    g_autoptr(GPtrArray) works = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) quoted = find_quoted_codes(results);
    Computing computing = {exam,
                           results,
                           {exam->settings, results, variants},
                           {results->concerns, results->student_index, dir},
                           codes,
                           papers,
                           works,
                           lists,
                           quoted};
    if (!load_papers(&computing, error))
        return false;
    check_keys(&computing);
    add_students(&computing);
    hand_out_works(&computing);
    if (!parallel_for(results->students->len, mark_student, &computing,
                      wording_title("grade.marking"), error))
        return false;
    for (guint i = 0; i < lists->len; i++) {
        gsize count;
        g_autofree Concern *moved = g_array_steal(lists->pdata[i], &count);
        g_array_append_vals(results->concerns, moved, (guint)count);
    }
    hold_suggested(results);
    note_unsent(&computing);
    set_withdrawn_apart(&computing);
    return db_check(exam->record->db, error);
}

Results *results_compute(Exam *exam, GError **error)
{
    GArray *columns = results_columns(exam, error);
    if (!columns)
        return NULL;
    g_autoptr(Results) results = g_new(Results, 1);
    *results = (Results){
        .columns = columns,
        .students = g_ptr_array_new_with_free_func(g_free),
        .concerns = concern_list_new(),
        .papers = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)paper_free),
        .withdrawn = g_ptr_array_new_with_free_func(g_free),
        .roster = record_students(exam->record),
        .decisions = decisions_load(exam->record),
    };
    for (guint i = 0; i < columns->len; i++) {
        AnswerColumn *column = &g_array_index(columns, AnswerColumn, i);
        column->voided = scoring_voided(results->decisions, NULL, column);
    }
    results->student_index = student_index_new(results->roster, exam->settings->personal);
    student_index_add_former(results->student_index, record_former_names(exam->record));
    results->works = works_load(exam, results->student_index, results->decisions, error);
    return results->works && mark_class(exam, results, error) ? g_steal_pointer(&results) : NULL;
}
