/* One [task N] section, read and checked: the place on every paper that one task fills. */
#pragma once

#include "exam/exam.h"
#include "generator/draw.h"
#include "generator/print_pool.h"

/* Among the facts of every exam but those whose papers have only a bank's questions with options.
 */
#define FACT_WHOLE_BANKS "whole banks"

/* With it, edited files take the place of the issued ones. It is never stored. */
#define FACT_FILES_MAY_CHANGE "files may change"

typedef struct {
    const TaskSettings *settings;
    const Kind *kind;
    const Drawer *drawer;
    void *options;
    Definition *definition; /* for a kind that is set from files; else NULL */
    PrintPoolSize pool;     /* of a task with a program, unless it is issued already */
    GArray *targets;        /* of Target */
    GArray *sorts;          /* of gint64: those that can be drawn */
    GPtrArray *pinned;      /* of Problem, by variant, from the lecturer's table; or NULL */
    GArray *own_answers;    /* of OwnAnswer (generator/pinned/pinned.h), from that table; or NULL */
    bool distinct_answers;
    int asks[KIND_MAX_RESULTS], ask_count; /* the results that the setting `ask` names, if any */
} Slot;

/* An error gives the line. Adds Messages to `warnings`, and to `facts` what the slot rests on
 * beside exam.ini, which may not change once papers are issued. */
Slot *slot_new(Exam *exam, const TaskSettings *settings, PrintPoolSize pool, json_t *facts,
               GPtrArray *warnings, GError **error);
void slot_free(Slot *slot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Slot, slot_free)

/* The results that a paper asks for, as indexes into the kind's. Returns how many. */
int slot_asked(const Slot *slot, const Problem *problem, bool by_default,
               int asked[KIND_MAX_RESULTS]);

/* A fair task of `draw->sort`; NULL when none turns up in so many attempts. */
Problem *slot_draw(const Slot *slot, Draw *draw, int attempts);
