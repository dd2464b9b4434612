/* Collects what a person must look at, each with its remedies, and puts it into words. */
#pragma once

#include "grader/marking/results.h"
#include "grader/review/doubt.h"
#include "grader/review/remedy.h"

GArray *concern_list_new(void);

/* Where new Concerns go, and what they have in common. */
typedef struct {
    GArray *list;
    const StudentIndex *student_index;
    const char *dir;         /* the exam's folder */
    const Student *student;  /* whom they are about, or NULL */
    const GPtrArray *joined; /* the Works that are marked as one; or NULL */
} Concerns;

/* These take `cause` and `remedies`. `work`, `place` and `remedies` may be NULL. */
void concern_raise(Concerns *concerns, const Work *work, const Message *place, Message *cause,
                   GPtrArray *remedies);
void concern_note(Concerns *concerns, const Work *work, const Message *place, Message *cause);

/* Adds an answer to the work's item. Takes `doubt`, and `remedies`, which may be NULL. */
void concern_doubt(Concerns *concerns, const Work *work, Doubt doubt, GPtrArray *remedies);

/* The remedy that counts a work as it has been read, with the others that it is joined to. */
Remedy *concern_as_read(const Concerns *concerns, const Work *work);

/* A work that nobody is known to own. */
void concern_unowned(Concerns *concerns, const Work *work);

/* Why a work has nothing to mark; a new message. */
Message *concern_why_empty(const Work *work);

/* «№ 12 (inbox/a.xlsx, строка 4)» */
Message *concern_name_work(const Work *work);

/* The file, the student and the message. */
Message *concern_describe(const Concern *concern);

/* A work's item on one line, without the commands. */
Message *concern_summarise(const Concern *concern);
