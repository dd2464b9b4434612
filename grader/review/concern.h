/* Puts what a person must look at into words, each with the commands that settle it. */
#pragma once

#include "grader/marking/results.h"
#include "grader/review/doubt.h"

GArray *concern_list_new(void);

typedef struct {
    GArray *list;
    const StudentIndex *student_index;
    const char *dir;        /* the exam's folder, quoted for a shell */
    const Student *student; /* whom they are about, or NULL */
    const char *joined;     /* the numbers of the works that are marked as one; or NULL */
} Concerns;

/* These take `cause` and `remedies`. `work`, `place` and `remedies` may be NULL. */
void concern_raise(Concerns *concerns, const Work *work, const Message *place, Message *cause,
                   Message *remedies);
void concern_note(Concerns *concerns, const Work *work, const Message *place, Message *cause);

/* Adds an answer to the work's item. Takes `doubt`, and `remedies`, which may be NULL. */
void concern_doubt(Concerns *concerns, const Work *work, Doubt doubt, Message *remedies);

/* Adds a line to `*remedies`: the entry "remedy.<name>", which is given the exam's {{dir}}, the
 * {{work}}'s number with those of its other {{pages}}, the {{student}} with a {{handle}}, and the
 * values that follow. */
#define REMEDY(concerns, remedies, name, work, ...)                                                \
    concern_remedy(concerns, remedies, "remedy." name, work, ARGS(__VA_ARGS__))
void concern_remedy(const Concerns *concerns, Message **remedies, const char *key, const Work *work,
                    const Arg *args);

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
