#include "commands/papers/issued.h"

#include "exam/labs/lab.h"
#include "exam/papers/paper_look.h"
#include "exam/papers/starter_files.h"
#include "exam/record/gpu_reports.h"
#include "exam/students/student_search.h"
#include "solver/key_files.h"
#include "solver/solution.h"

Issued *command_issued(const char *dir, GError **error)
{
    Exam *exam = exam_open(dir, EXAM_READ, error);
    if (!exam)
        return NULL;
    g_autoptr(Issued) issued = g_new(Issued, 1);
    *issued = (Issued){.owners = paper_owners_load(exam), .exam = exam};
    return db_check(exam->record->db, error) ? g_steal_pointer(&issued) : NULL;
}

void issued_free(Issued *issued)
{
    paper_owners_free(issued->owners);
    exam_close(issued->exam);
    g_free(issued);
}

GPtrArray *issued_students(const Issued *issued, const char *search)
{
    g_auto(GStrv) words = student_search_words(search);
    GPtrArray *found = g_ptr_array_new();
    PTR_ARRAY_FOREACH (Student, student, issued->owners->students)
        if (student_search_finds(words, student))
            g_ptr_array_add(found, student);
    return found;
}

Doc *issued_document(const Issued *issued, const OwnedPaper *owned, bool solved, GError **error)
{
    const Exam *exam = issued->exam;
    g_autoptr(Paper) paper =
        record_paper(exam->record, owned->code, PAPER_TEXT | PAPER_KEYS, error);
    if (!paper)
        return NULL;
    if (solved)
        return solution_document(paper, owned->owner, exam->wording, error);
    g_autoptr(PaperLook) look = paper_look_new(exam);
    paper_look_apply(look, paper);
    return paper_document(paper, owned->owner, exam->wording);
}

GStrv issued_starters(const Issued *issued, const OwnedPaper *owned)
{
    GPtrArray *paths = g_ptr_array_new();
    g_autoptr(Paper) paper = record_paper(issued->exam->record, owned->code, PAPER_BARE, NULL);
    for (guint i = 0; paper && i < paper->tasks->len; i++)
        if (task_is_lab(paper->tasks->pdata[i]))
            g_ptr_array_add(paths, starter_files_path(owned, paper->tasks->pdata[i]));
    g_ptr_array_add(paths, NULL);
    return (GStrv)g_ptr_array_free(paths, FALSE);
}

void key_result_free(KeyResult *result)
{
    g_array_unref(result->answers);
    g_ptr_array_unref(result->papers);
    json_decref(result->runs);
    g_free(result);
}

static GHashTable *papers_of(const GPtrArray *students)
{
    GHashTable *codes = g_hash_table_new(g_str_hash, g_str_equal);
    PTR_ARRAY_FOREACH (Student, student, students)
        g_hash_table_add(codes, student->paper);
    return codes;
}

static void take_answers(KeyResult *result, const KeyRequest *request, const OwnedPaper *owned,
                         const Task *task, bool sought)
{
    for (guint i = 0; i < task->keys->len; i++) {
        KeyAnswer answer = {owned, task->questions->pdata[i], task->keys->pdata[i]};
        GpuStatus status = key_status(answer.key);
        result->statuses[status]++;
        if (!sought || (request->status != GPU_STATUS_COUNT && request->status != status))
            continue;
        if (result->found >= request->first && result->answers->len < request->count)
            g_array_append_val(result->answers, answer);
        result->found++;
    }
}

KeyResult *issued_key(const Issued *issued, const KeyRequest *request, GError **error)
{
    Exam *exam = issued->exam;
    g_autoptr(KeyResult) result = g_new(KeyResult, 1);
    *result = (KeyResult){.answers = g_array_new(FALSE, FALSE, sizeof(KeyAnswer)),
                          .runs = record_gpu_reports(exam->record),
                          .files_current = key_files_are_current(exam, issued->owners),
                          .papers = paper_list_new()};
    g_autoptr(GPtrArray) students = issued_students(issued, request->search);
    g_autoptr(GHashTable) codes = papers_of(students);
    g_autofree char *code = g_strstrip(g_ascii_strup(request->search, -1));
    ARRAY_FOREACH (const OwnedPaper, owned, issued->owners->papers) {
        g_autoptr(Paper) paper = record_paper(exam->record, owned->code, PAPER_KEYS, error);
        if (!paper)
            return NULL;
        /* A shared paper may have no student. */
        bool sought = strstr(owned->code, code) || g_hash_table_contains(codes, owned->code);
        guint before = result->answers->len;
        for (guint j = 0; j < paper->tasks->len; j++)
            take_answers(result, request, owned, paper->tasks->pdata[j], sought);
        if (result->answers->len > before)
            g_ptr_array_add(result->papers, g_steal_pointer(&paper));
    }
    return g_steal_pointer(&result);
}
