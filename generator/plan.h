/* An exam's settings, checked against the kinds and ready to draw from. */
#pragma once

#include "exam/exam.h"
#include "generator/slot.h"

typedef struct Plan Plan;

/* Reads every [task N]; an error gives its line. The plan borrows `exam`, which need have no
 * record. Adds Messages to `warnings`. */
Plan *plan_new(Exam *exam, GPtrArray *warnings, GError **error);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* The same, to check settings and show samples, never to issue: a task's program is run for a few
 * draws only, and edited files are read as they are now. */
Plan *plan_new_preview(Exam *exam, GPtrArray *warnings, GError **error);

/* From now on nothing that decides what papers say may change. Call it on issuing any. */
void plan_freeze(const Plan *plan);

/* Sets the lecturer's own answers, in the tables of an issued exam, against the key. Adds a Message
 * to `differences` for each that is not ours, and to `warnings` for a table that cannot be read
 * now. Returns how many answers there are. */
guint plan_check_own_answers(Exam *exam, GPtrArray *differences, GPtrArray *warnings);

/* For a reissue: a plan of tables and task files as they are now, and not as they were issued; and
 * the call that makes those the issued ones. */
Plan *plan_new_afresh(Exam *exam, GPtrArray *warnings, GError **error);
void plan_refreeze(const Plan *plan);

const Slot *plan_slot(const Plan *plan, int number);

/* Whom a paper or a task is drawn for. */
typedef struct {
    const char *secret;
    const char *owner; /* a student's identity, or anything else unique; NULL for a shared paper */
    int variant;

    /* For a paper that is issued again; else NULL. */
    const char *code;
    const GPtrArray *kept; /* by task: the Problem to set, or NULL to draw one */
} Seed;

/* The code that the paper of this seed has. */
char *plan_code(const Seed *seed);

/* The owner of a task that goes out by itself into a quiz. */
char *plan_quiz_owner(int task, int variant);

/* A paper with its statements and its analytic keys. The same seed always gives the same paper.
 * Threads may share a plan. */
Paper *plan_draw_paper(const Plan *plan, const Seed *seed, GError **error);

/* The same in two steps: the problems are drawn, and then put into words. */
typedef struct PaperDraft PaperDraft;
PaperDraft *plan_draft_paper(const Plan *plan, const Seed *seed, GError **error);
Paper *paper_draft_word(PaperDraft *taken);
void paper_draft_free(PaperDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PaperDraft, paper_draft_free)

/* A paper of the purpose PAPER_EXPORTED that holds task `number` alone: for practice, or a quiz.
 * The seed alone gives its code, so each task needs an owner of its own.
 * With `fresh`, which is for practice, a task that a table pins is drawn too, with its kind's
 * default settings. */
Paper *plan_draw_task(const Plan *plan, const Seed *seed, int number, bool fresh, GError **error);

/* Whether a task is a question from a theory bank. Each of its slot's sorts is then one question.
 */
bool plan_is_theory(const Plan *plan, int number);

/* Whether its draws pass over some questions, because practice has shown them. */
bool plan_avoids_shown(const Plan *plan, int number);

/* One question of a theory task, with its options in one order for all time; NULL when that order
 * is unfair. */
Task *plan_set_question(const Plan *plan, int number, int sort);
