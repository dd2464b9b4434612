/* A kind of task, as the generator sees it: one constant table for each file of generator/kinds/.
 *
 * A kind only proposes parameters. The generator solves them, and tries again unless the task is
 * fair: each answer asked for exists, no percentage is under 2, and no usual mistake would pass.
 */
#pragma once

#include "exam/tasks/task_file.h"
#include "generator/random.h"
#include "solver/device.h"
#include "solver/problem.h"

/* A GPU that tasks may be set for. */
typedef struct {
    const Device *device;
    Limits limits; /* the device's, unless this is the machine's own card */
    int sms;       /* of that card; else 0 */
} Target;

/* What a kind may need in order to prepare. */
typedef struct {
    const char *dir; /* the exam's folder */
    Language language;
    GArray *targets;     /* of Target, from the setting `device`; empty for the kind's own GPUs */
    GPtrArray *warnings; /* of Message */
    const char *definition; /* the one that tasks are set from; or NULL */
    bool has_table;    /* the papers take the lecturer's own variants, and only practice is drawn */
    bool only_choices; /* the exam was issued when a bank's other questions were passed over */
} DrawSetup;

/* One attempt at one task. */
typedef struct {
    Random *random;
    const GArray *targets;
    /* The sort of task to make, such as the limiter or the degree. It is dealt before the first
     * attempt, so that sorts which are hard to hit are not rarer. */
    int sort;
    int attempt;              /* from 0 */
    const GPtrArray *earlier; /* of Problem: the paper's tasks before this one */
    bool distinct_answers;    /* the exam asks that no answer of a task should tell another */
    bool is_practice;
} Draw;

/* One of the draw's targets; NULL when the lecturer left the GPUs to the kind. */
const Target *draw_target(Draw *draw);

/* Any value of a task file's parameter. */
Fraction draw_parameter(Random *random, const TaskParameter *parameter);

/* Sets a FIELD_TEXT parameter. */
void draw_set_text(char **param, const char *format, ...) G_GNUC_PRINTF(2, 3);

typedef struct {
    const Kind *kind; /* NULL in the one that serves all task files */

    /* The settings of a [task N] section that steer the draw; NULL when there are none. */
    const Field *options;
    size_t options_size;

    /* How many sorts there are: a number, or a function where the options decide. Those that the
     * settings make impossible are left out. */
    int sort_count;
    int (*sorts)(const void *options);

    /* Fills in parameters that hold their fallbacks. False to try again. */
    bool (*draw)(Draw *draw, const void *options, void *params);

    /* The results to ask for when the setting `ask` names none: "occupancy, limits". The parameters
     * of every paper must give the same number of them. NULL to ask for all. */
    const char *(*asks)(const void *params);

    /* Appends the statement, with every rule that the answers depend on. It gets no key.
     * The heading is the entry "<kind>.title". */
    void (*state)(const void *params, const Wording *wording, Doc *doc);

    /* The rest may be NULL. */

    /* For a kind that is set from files: their definition as it is now, a new GRefString. Once
     * papers are issued, the generator keeps to the definition that they have. */
    char *(*load_definition)(const void *options, const char *dir, GError **error);

    /* A new heading, in place of the entry "<kind>.title". */
    char *(*title)(const void *params, const Wording *wording);

    /* Checks the options, and loads what the draws need into members that are not fields. */
    bool (*prepare)(void *options, const DrawSetup *setup, GError **error);
    void (*release)(void *options);

    /* For a kind whose parameters are texts from a file: brings those of an issued task up to date
     * with it. False when the task has gone from the file. */
    bool (*revise)(const void *options, void *params);

    /* A say on a draw whose parameters are complete. Most draws end here, unsolved. */
    bool (*suits)(const Draw *draw, const void *options, const void *params);

    /* A last say, for what only the answers show. */
    bool (*suits_solved)(const void *options, const Problem *problem);

    /* Sets an error that says where to mend a result which is unfair in every draw. `mistake` is
     * the one that would pass, or NULL. */
    void (*blame)(const Problem *problem, int result, const char *mistake, GError **error);
} Drawer;

/* NULL-terminated, in the order of `kinds`. */
extern const Drawer *const drawers[];

const Drawer *drawer_of(const Kind *kind);
