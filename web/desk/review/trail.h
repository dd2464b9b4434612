/* The rulings made on an exam's review since the desk started, to undo from the last. */
#pragma once

#include "web/desk/view.h"

typedef struct {
    char *id;         /* of the case */
    GStrv decisions;  /* their numbers */
    Message *summary; /* what the log says of the last of them */
    guint settled;    /* how many cases have left the queue, by this step and all before it */
} Step;

void step_free(Step *step);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Step, step_free)

/* `made` is what a ruling has decided, and `settled` how many cases that has settled. */
void trail_add(const View *view, const char *id, const GPtrArray *made, guint settled);

/* A copy of the last step; NULL when there is none. */
Step *trail_last(const View *view);

void trail_drop_last(const View *view);
