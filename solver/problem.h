/* A kind with its parameters: one task, solved. */
#pragma once

#include "exam/papers/paper.h"
#include "solver/kind.h"

typedef struct {
    const Kind *kind;
    void *params;
    GArray *findings;       /* of Finding; empty until it is solved */
    Definition *definition; /* as in a Task */
} Problem;

/* With the parameters' fallbacks; set the others, then solve it. */
Problem *problem_new(const Kind *kind);
void problem_set_definition(Problem *problem, Definition *definition); /* or NULL */
bool problem_solve(Problem *problem, GError **error);

/* The two steps of solving: check the parameters and work out what follows from them; then find
 * the answers, right and wrong. */
bool problem_complete(Problem *problem, GError **error);
void problem_find_answers(Problem *problem);

/* A stored task, solved again by today's solver. */
Problem *problem_load(const Task *task, GError **error);

void problem_free(Problem *problem);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Problem, problem_free)

/* The first right value of a result; NULL when it does not apply. */
const Value *problem_value(const Problem *problem, int result);

/* For result `index`. With a NULL wording the question has no prompt: it serves only to compare
 * values. */
Question *problem_question(const Problem *problem, int index, const char *label,
                           const Wording *wording);

/* Every result that applies, as Questions with empty labels. */
GPtrArray *problem_questions(const Problem *problem, const Wording *wording);

/* The analytic key to a question; NULL when the kind does not answer it. */
Key *problem_key(const Problem *problem, const Question *question);

/* Keys for all of `questions`. */
GPtrArray *problem_keys(const Problem *problem, const GPtrArray *questions, GError **error);

/* The name of the usual mistake that gives a wrong answer, or NULL. */
const char *problem_mistake(const Problem *problem, const Question *question, const Value *given);

/* One of its mistakes as it is told to whoever has this task. */
char *problem_word_mistake(const Problem *problem, const char *mistake, const Wording *wording);

/* Whether a result can be asked for: it exists, can be typed, and no usual mistake would pass for
 * it. `rewarded`, which may be NULL, is set to the mistake that would, or else to NULL. */
bool problem_is_fair(const Problem *problem, int result, const char **rewarded);

/* Whether the answer to question `index` follows from the student's own answers before it.
 * `given` has one for each question, NULL where there is none. */
bool problem_follows(const Problem *problem, const GPtrArray *questions, const Value *const *given,
                     guint index);

/* The parameters, as `calc` flags. */
json_t *problem_params(const Problem *problem);

/* Every result that applies, by name, as `calc --json` prints them. */
json_t *problem_results(const Problem *problem);

/* Appends the steps and the figure. */
void problem_explain(const Problem *problem, const Wording *wording, Doc *doc);
