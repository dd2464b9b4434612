/* Where an exam stands, and what to do next. */
#pragma once

#include "grader/marking/results.h"

typedef enum {
    STEP_ISSUE,
    STEP_SOLVE,
    STEP_COLLECT,
    STEP_SETTLE,
    STEP_GRADE, /* the files in results/ are behind the marks or the class, or lost */
    STEP_RETAKE,
    STEP_DONE,
} NextStep;

typedef struct {
    char *title;
    bool personal;
    guint tasks;
    double points;
    NextStep next;

    /* Once papers are issued. */
    guint students, papers;
    guint keys[GPU_STATUS_COUNT]; /* how many answers have each status */
    bool has_key;
    guint graded, in_review, missing, problems;
    guint handed;  /* students with a work or a mark; being a work's likely owner is not enough */
    guint unowned; /* works */
    guint cases;   /* in the review's queue, where a problem has one for each doubtful answer */
} ExamStatus;

/* `results` is NULL before any papers are issued. It only reads the record. */
ExamStatus *exam_status_new(Exam *exam, const Results *results);
void exam_status_free(ExamStatus *status);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExamStatus, exam_status_free)

/* The same as Messages, one to a line, for the exam in `dir`. */
GPtrArray *exam_status_lines(const ExamStatus *status, const char *dir, const Wording *wording);
