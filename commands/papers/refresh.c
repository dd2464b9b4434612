#include "commands/papers/refresh.h"

#include "exam/outputs.h"
#include "generator/papers.h"
#include "solver/key_files.h"

static bool has_stale_papers(const char *dir)
{
    g_autoptr(Exam) exam = exam_open(dir, EXAM_READ, NULL);
    return exam && papers_are_stale(exam);
}

void command_refresh_papers(const char *dir, Outcome *outcome)
{
    if (!has_stale_papers(dir))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Exam) exam = exam_open(dir, EXAM_WRITE, &error);
    if (exam && papers_write(exam, 0, &error) && exam_commit(exam, "generate", &error)) {
        OUTCOME_WARN(outcome, "paper.refreshed", ARG("dir", dir));
        return;
    }
    g_autoptr(Message) cause = error_message(error);
    OUTCOME_WARN(outcome, "paper.stale", ARG("dir", dir), ARG("cause", cause));
}

static void warn_of_lost(const Exam *exam, const char *folder, const char *message, const char *dir,
                         Outcome *outcome)
{
    g_autoptr(GPtrArray) lost = outputs_lost(exam, folder);
    if (lost->len > 0)
        OUTCOME_WARN(outcome, message, ARG("dir", dir), ARG("file", (const char *)lost->pdata[0]),
                     ARG("more", lost->len - 1));
}

void command_check_files(const char *dir, Outcome *outcome)
{
    g_autoptr(Exam) exam = exam_open(dir, EXAM_READ, NULL);
    if (!exam)
        return;
    g_autoptr(PaperOwners) owners = paper_owners_load(exam);
    if (papers_are_stale(exam))
        OUTCOME_WARN(outcome, "paper.stale", ARG("dir", dir));
    warn_of_lost(exam, "papers/", "status.lost-papers", dir, outcome);
    warn_of_lost(exam, "key/", "status.lost-key", dir, outcome);
    if (key_files_are_outdated(exam, owners))
        OUTCOME_WARN(outcome, "status.old-key", ARG("dir", dir));
}
