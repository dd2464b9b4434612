#include "solver/problem.h"

#include "base/error.h"
#include "solver/catalogue.h"
#include "solver/follow.h"

#define FOR_FINDINGS(finding, problem)                                                             \
    for (const Finding *(finding) = (const Finding *)(problem)->findings->data;                    \
         (finding) < (const Finding *)(problem)->findings->data + (problem)->findings->len;        \
         (finding)++)

Problem *problem_new(const Kind *kind)
{
    Problem *problem = g_new(Problem, 1);
    *problem = (Problem){kind, fields_new(kind->fields, kind->params_size),
                         g_array_sized_new(FALSE, FALSE, sizeof(Finding), 8),
                         definition_ref(kind->definition)};
    if (kind->start)
        kind->start(problem->params, kind);
    return problem;
}

void problem_set_definition(Problem *problem, Definition *definition)
{
    g_assert(!problem->definition || problem->definition == definition);
    if (!problem->definition)
        problem->definition = definition_ref(definition);
}

bool problem_complete(Problem *problem, GError **error)
{
    const Kind *kind = problem->kind;
    g_array_set_size(problem->findings, 0);
    return fields_check_required(kind->fields, problem->params, error) &&
           (!kind->define ||
            kind->define(problem->params, definition_text(problem->definition), error)) &&
           kind->complete(problem->params, error);
}

void problem_find_answers(Problem *problem)
{
    problem->kind->solve(problem->params, problem->findings);
}

bool problem_solve(Problem *problem, GError **error)
{
    if (!problem_complete(problem, error))
        return false;
    problem_find_answers(problem);
    return true;
}

Problem *problem_load(const Task *task, GError **error)
{
    const Kind *kind = catalogue_kind_of(task, error);
    if (!kind)
        return NULL;
    g_autoptr(Problem) problem = problem_new(kind);
    problem_set_definition(problem, task->definition);
    g_autoptr(json_t) params = json_loads(task->params, 0, NULL);
    if (fields_from_json(kind->fields, problem->params, params, error) &&
        problem_solve(problem, error))
        return g_steal_pointer(&problem);
    (void)FAIL_AROUND(error, "task.stored", ARG("number", task->number));
    return NULL;
}

void problem_free(Problem *problem)
{
    if (!problem)
        return;
    if (problem->kind->release)
        problem->kind->release(problem->params);
    fields_clear(problem->kind->fields, problem->params);
    definition_unref(problem->definition);
    g_free(problem->params);
    g_array_unref(problem->findings);
    g_free(problem);
}

const Value *problem_value(const Problem *problem, int result)
{
    FOR_FINDINGS (finding, problem)
        if (finding->role == FINDING_RIGHT && finding->result == result)
            return &finding->value;
    return NULL;
}

/* A lecturer's own table may have a conflict of degree 3, which the course's options lack. */
static bool offers_the_answer(const Result *result, const Value *right)
{
    if (result->type != &answer_integer || !right)
        return true;
    for (const Choice *choice = result->choices; choice->id; choice++)
        if (choice->low == right->number.numerator)
            return true;
    return false;
}

static char *word_prompt(const Problem *problem, const Result *result, const Wording *wording)
{
    if (problem->kind->prompt)
        return problem->kind->prompt(problem->params, (int)(result - problem->kind->results),
                                     wording);
    g_autofree char *key = g_strconcat(problem->kind->name, ".ask.", result->name, NULL);
    if (!strstr(wording_phrase(wording, key), "{{"))
        return WORDING_TEXT(wording, key);
    g_autoptr(Doc) doc = doc_new();
    FIELDS_ADD(problem->kind->fields, problem->params, wording, doc, key);
    return doc_plain_text(doc);
}

Question *problem_question(const Problem *problem, int index, const char *label,
                           const Wording *wording)
{
    const Result *result = &problem->kind->results[index];
    g_autofree char *prompt = wording ? word_prompt(problem, result, wording) : NULL;
    Question *question = question_new(label, result->name, result->type, prompt ? prompt : "");
    question->weight = result->weight;

    if (result->choices && offers_the_answer(result, problem_value(problem, index)))
        for (const Choice *choice = result->choices; choice->id; choice++)
            question_add_option(question, wording ? wording_phrase(wording, choice->key) : "",
                                choice->key, choice->low, choice->high);
    if (!result->choices && problem->kind->options)
        problem->kind->options(problem->params, index, question);
    return question;
}

GPtrArray *problem_questions(const Problem *problem, const Wording *wording)
{
    GPtrArray *questions = g_ptr_array_new_with_free_func((GDestroyNotify)question_free);
    for (int result = 0; problem->kind->results[result].name; result++)
        if (problem_value(problem, result))
            g_ptr_array_add(questions, problem_question(problem, result, "", wording));
    return questions;
}

static bool same_values(const GArray *a, const GArray *b)
{
    bool same = a->len == b->len;
    for (guint i = 0; same && i < a->len; i++)
        same = value_equal(&g_array_index(a, Value, i), &g_array_index(b, Value, i));
    return same;
}

Key *problem_key(const Problem *problem, const Question *question)
{
    int result = kind_result(problem->kind, question->name);
    g_autoptr(Key) key = key_new();
    FOR_FINDINGS (finding, problem) {
        if (finding->result != result || finding->role == FINDING_MISTAKE)
            continue;
        g_array_append_val(finding->role == FINDING_RIGHT ? key->right : key->other,
                           finding->value);
        if (finding->role == FINDING_HARDWARE)
            key->other_model = MODEL_HARDWARE;
    }
    if (same_values(key->right, key->other))
        g_array_set_size(key->other, 0);
    return key->right->len > 0 ? g_steal_pointer(&key) : NULL;
}

GPtrArray *problem_keys(const Problem *problem, const GPtrArray *questions, GError **error)
{
    g_autoptr(GPtrArray) keys = key_list_new();
    for (guint i = 0; i < questions->len; i++) {
        const Question *question = questions->pdata[i];
        Key *key = problem_key(problem, question);
        if (!key) {
            (void)FAIL(error, "task.no-answer", ARG("name", question->name));
            return NULL;
        }
        g_ptr_array_add(keys, key);
    }
    return g_steal_pointer(&keys);
}

static bool stands_for(const Question *question, const Value *given, const Value *value)
{
    return question->type->score(question, given, value) >= 1;
}

const char *problem_mistake(const Problem *problem, const Question *question, const Value *given)
{
    int result = kind_result(problem->kind, question->name);
    FOR_FINDINGS (finding, problem)
        if (finding->role == FINDING_MISTAKE && finding->result == result &&
            stands_for(question, given, &finding->value))
            return finding->mistake;
    return NULL;
}

char *problem_word_mistake(const Problem *problem, const char *mistake, const Wording *wording)
{
    const Kind *kind = problem->kind;
    return kind->word_mistake ? kind->word_mistake(problem->params, mistake, wording)
                              : mistake_words(mistake, wording);
}

bool problem_is_fair(const Problem *problem, int result, const char **rewarded)
{
    /* A bare number up to 1 is read as a fraction, so a smaller answer could not be typed. */
    static const Fraction least_percent = {2, 1};
    if (rewarded)
        *rewarded = NULL;
    const Value *right = problem_value(problem, result);
    if (!right || (problem->kind->results[result].type == &answer_percentage &&
                   fraction_compare(right->number, least_percent) < 0))
        return false;

    g_autoptr(Question) question = NULL;
    g_autoptr(Key) key = NULL;
    FOR_FINDINGS (finding, problem) {
        if (finding->role != FINDING_MISTAKE || finding->result != result)
            continue;
        if (!question) {
            question = problem_question(problem, result, "", NULL);
            key = problem_key(problem, question);
        }
        if (!answer_could_pass(question, &finding->value, key->right))
            continue;
        if (rewarded)
            *rewarded = finding->mistake;
        return false;
    }
    return true;
}

static bool is_right(const Problem *problem, const Question *question, const Value *given)
{
    g_autoptr(Key) key = problem_key(problem, question);
    return key && answer_score(question, given, key->right) >= 1;
}

bool problem_follows(const Problem *problem, const GPtrArray *questions, const Value *const *given,
                     guint index)
{
    const Kind *kind = problem->kind;
    if (!kind->follow || !given[index])
        return false;

    Earlier earlier = {0};
    bool erred = false;
    for (guint i = 0; i < index; i++) {
        const Question *question = questions->pdata[i];
        int result = kind_result(kind, question->name);
        if (result >= 0 && given[i]) {
            earlier[result] = given[i];
            erred = erred || !is_right(problem, question, given[i]);
        }
    }

    const Question *question = questions->pdata[index];
    int result = kind_result(kind, question->name);
    if (!erred || result < 0)
        return false;
    g_autoptr(FollowRules) rules = follow_rules_new(kind, problem->params);
    Value value;
    return follow_work_out(rules, result, earlier, &value) &&
           stands_for(question, given[index], &value);
}

json_t *problem_params(const Problem *problem)
{
    return fields_to_json(problem->kind->fields, problem->params);
}

/* Options that are among the parameters have no ids, and go by their numbers. */
static void append_choices(json_t *array, const Result *result, guint32 choices)
{
    for (int i = 0; i < QUESTION_MAX_OPTIONS; i++)
        if (choices >> i & 1 && !(result->choices && result->choices[i].unlisted))
            json_array_append_new(array, result->choices ? json_string(result->choices[i].id)
                                                         : json_integer(i + 1));
}

static void append_value(json_t *array, const Result *result, const Value *value)
{
    const gint64 *size = value->dimensions;
    if (result->truth)
        json_array_append_new(array, json_boolean(value->choices & 1));
    else if (result->type == &answer_dimensions)
        json_array_append_new(array, json_pack("[I, I, I]", (json_int_t)size[0],
                                               (json_int_t)size[1], (json_int_t)size[2]));
    else if (result->type->numbered || result->type == &answer_range)
        append_choices(array, result, value->choices);
    else if (result->type == &answer_phrase)
        json_array_append_new(array, json_text(value->text));
    else if (value->number.denominator == 1)
        json_array_append_new(array, json_integer(value->number.numerator));
    else
        json_array_append_new(array, json_real(fraction_to_double(value->number)));
}

json_t *problem_results(const Problem *problem)
{
    json_t *json = json_object();
    for (int index = 0; problem->kind->results[index].name; index++) {
        if (!problem_value(problem, index))
            continue;
        const Result *result = &problem->kind->results[index];
        g_autoptr(json_t) values = json_array();
        FOR_FINDINGS (finding, problem)
            if (finding->role == FINDING_RIGHT && finding->result == index)
                append_value(values, result, &finding->value);
        bool several = result->several || result->type == &answer_choices;
        json_object_set(json, result->name, several ? values : json_array_get(values, 0));
    }
    return json;
}

void problem_explain(const Problem *problem, const Wording *wording, Doc *doc)
{
    const Kind *kind = problem->kind;
    kind->explain(problem->params, wording, doc);
    Figure *figure =
        kind->figure ? FIGURE_IN_ALL_ROOMS(kind->figure, problem->params, wording) : NULL;
    if (!figure)
        return;
    g_autofree char *key = kind_key(kind, "figure");
    Doc *group = doc_add(doc, DOC_GROUP, DOC_TOGETHER);
    doc_add_figure(group, figure, wording_phrase(wording, key));
}
