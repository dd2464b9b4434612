#include "grader/identity/work.h"

#include "tests/support/test.h"

enum { HOUR = 3600, NOON = 1769860800 };

typedef struct {
    gint64 file, batch, modified, stated, sender;
} Arrival;

static const struct {
    Arrival a, b;
    int order;
} cases[] = {
    {{1, 1, NOON}, {2, 1, NOON + HOUR}, -1},
    {{1, 1, NOON}, {2, 1, NOON + 2}, 0},    /* copied together */
    {{1, 1, NOON}, {2, 2, NOON}, -1},       /* came in a later run */
    {{1, 1, NOON}, {2, 2, NOON - HOUR}, 0}, /* came later, but is older */
    {{1, 1, 0}, {2, 1, NOON}, 0},
    {{1, 1, NOON}, {1, 1, NOON}, 0}, /* two rows of a table */
    {{1, 1, NOON, NOON + 1}, {1, 1, NOON, NOON}, 1},
    {{1, 1, NOON, NOON}, {2, 1, NOON + HOUR}, 0}, /* the table's zone is unknown */
    {{2, 2, NOON, 0, 1}, {1, 1, NOON, 0, 1}, 1},  /* on the server, within a second */
};

static Work work_of(Arrival arrival, Submission *submission)
{
    submission->time = arrival.stated;
    return (Work){.submission = submission,
                  .file = arrival.file,
                  .batch = arrival.batch,
                  .modified = arrival.modified,
                  .sender = arrival.sender};
}

TEST_ROWS(order_is_known_only_from_evidence, G_N_ELEMENTS(cases))
{
    Work a = work_of(cases[row].a, &(Submission){0}), b = work_of(cases[row].b, &(Submission){0});
    ck_assert_int_eq(work_order(&a, &b), cases[row].order);
    ck_assert_int_eq(work_order(&b, &a), -cases[row].order);
}
