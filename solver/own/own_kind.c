/* The file's parameters become the Kind's fields, and its answers the results. A field is text, so
 * that 0.1 and 1/3 stay exact on their way through flags, tables and the record. `complete` works
 * out the file's formulas, and every other function only reads those values. */
#include "solver/own/own_kind.h"

#include "base/array.h"
#include "base/error.h"
#include "base/regex.h"
#include "document/template.h"
#include "exam/answers/reading.h"
#include "exam/tasks/formula.h"
#include "solver/follow.h"
#include "solver/prints/print_table.h"
#include "solver/prints/task_program.h"

typedef struct {
    guint answer;
    const TaskMistake *source;
    const char *name; /* interned, as marks keep it */
} OwnMistake;

typedef struct {
    Kind kind; /* first, so that the Kind leads to the rest */
    TaskFile *file;
    Field *fields;
    Result results[KIND_MAX_RESULTS + 1];
    GArray *mistakes;     /* of OwnMistake */
    GHashTable *pictures; /* the file's, by name */
    GArray *printed;      /* of PrintRow; or NULL */
} OwnKind;

static const OwnKind *own_of(const Kind *kind)
{
    return (const OwnKind *)kind;
}

const TaskFile *own_kind_file(const Kind *kind)
{
    return own_of(kind)->file;
}

bool own_kind_runs_program(const Kind *kind)
{
    return kind->definition && task_program_gives_answers(own_kind_file(kind));
}

const GArray *own_kind_printed(const Kind *kind)
{
    return own_of(kind)->printed;
}

static const TaskAnswer *answer_of(const OwnParams *params, guint index)
{
    return own_kind_file(params->kind)->answers->pdata[index];
}

static char *print_exactly(Fraction number)
{
    int decimals = 0;
    while (decimals < VALUE_MAX_DECIMALS && reading_power_of_ten(decimals) % number.denominator)
        decimals++;
    gint64 unit = reading_power_of_ten(decimals), size = ABS(number.numerator);
    if (decimals == 0)
        return g_strdup_printf("%" G_GINT64_FORMAT, number.numerator);
    if (unit % number.denominator)
        return g_strdup_printf("%" G_GINT64_FORMAT "/%" G_GINT64_FORMAT, number.numerator,
                               number.denominator);
    return g_strdup_printf("%s%" G_GINT64_FORMAT ".%0*" G_GINT64_FORMAT,
                           number.numerator < 0 ? "-" : "", size / number.denominator, decimals,
                           size % number.denominator * (unit / number.denominator));
}

void own_params_set(OwnParams *params, guint index, Fraction number)
{
    g_free(params->texts[index]);
    params->texts[index] = print_exactly(number);
}

static void start(void *params, const Kind *kind)
{
    ((OwnParams *)params)->kind = kind;
    ((OwnParams *)params)->numbers = g_new0(Fraction, own_kind_file(kind)->parameters->len + 1);
}

static void release(void *data)
{
    OwnParams *params = data;
    g_clear_pointer(&params->values, task_values_free);
    g_free(params->numbers);
}

/* Such as "0,5", "65 536" and "2^20". */
static bool read_number(const char *name, const char *text, Fraction *number, GError **error)
{
    g_autofree char *joined =
        g_regex_replace(REGEX("(?<=[0-9])\\p{Zs}(?=[0-9]{3}(?![0-9]))"), text, -1, 0, "", 0, NULL);
    g_autoptr(Formula) formula =
        formula_parse(g_strdelimit(joined, ",", '.'), (const char *[]){NULL}, NULL);
    mpq_t exact;
    mpq_init(exact);
    bool read = formula && formula_evaluate(formula, NULL, exact, NULL) &&
                formula_to_fraction(exact, number);
    mpq_clear(exact);
    return read || FAIL(error, "own-kind.not-number", ARG("name", name), ARG("text", text));
}

/* Answers are read without a sign and to 15 digits. */
static bool can_be_typed(Fraction number)
{
    enum { DIGITS = 15 };
    return number.numerator >= 0 &&
           number.numerator / number.denominator < reading_power_of_ten(DIGITS);
}

static bool to_value(const TaskAnswer *answer, Fraction number, Value *value)
{
    if (answer->type != TASK_ANSWER_CHOICE) {
        *value = value_number(number);
        return can_be_typed(number);
    }
    if (number.denominator != 1 || number.numerator < 1 ||
        number.numerator > g_strv_length(answer->options))
        return false;
    *value = value_choices(1U << (number.numerator - 1));
    return true;
}

bool own_params_answer(const OwnParams *params, const TaskValues *values, guint index, Value *value)
{
    Fraction number;
    return task_values_answer(values, index, &number) &&
           to_value(answer_of(params, index), number, value);
}

static bool check_answers(const OwnParams *params, GError **error)
{
    const TaskFile *file = own_kind_file(params->kind);
    Value value;
    for (guint i = 0; i < file->answers->len; i++) {
        const TaskAnswer *answer = answer_of(params, i);
        if (!own_params_answer(params, params->values, i, &value))
            return FAIL(error, "own-kind.not-typable", ARG("name", answer->name)) ||
                   task_file_fail_at(file, answer->formula_line, error);
    }
    return true;
}

static bool work_out(const OwnParams *params, GError **error)
{
    int line = 0;
    TaskValuesOutcome outcome = task_values_draw(params->values, &line, error);
    if (outcome == TASK_VALUES_REFUSED)
        return FAIL(error, "own-kind.condition") ||
               task_file_fail_at(own_kind_file(params->kind), line, error);
    return outcome == TASK_VALUES_READY;
}

static bool take_printed(const OwnParams *params, GError **error)
{
    const OwnKind *own = own_of(params->kind);
    if (!own->printed)
        return task_program_run(own->file, params->values, error);
    const PrintRow *row = print_table_find(own->printed, own->file, params->numbers);
    if (!row)
        return FAIL(error, "prints.not-in-table");
    task_program_take(own->file, params->values, row->numbers);
    return true;
}

static bool complete(void *data, GError **error)
{
    OwnParams *params = data;
    const OwnKind *own = own_of(params->kind);
    for (guint i = 0; own->fields[i].name; i++) {
        g_autofree char *text = g_utf8_make_valid(params->texts[i], -1);
        if (!read_number(own->fields[i].name, text, &params->numbers[i], error))
            return false;
        own_params_set(params, i, params->numbers[i]);
    }
    g_clear_pointer(&params->values, task_values_free);
    params->values = task_values_new(own->file, params->numbers);
    if (!work_out(params, error))
        return false;
    if (own_kind_runs_program(params->kind) &&
        !(take_printed(params, error) && work_out(params, error)))
        return false;
    return check_answers(params, error);
}

static void solve(const void *data, GArray *findings)
{
    const OwnParams *params = data;
    const OwnKind *own = own_of(params->kind);
    Value value;
    for (guint i = 0; i < own->file->answers->len; i++)
        if (own_params_answer(params, params->values, i, &value))
            finding_right(findings, (int)i, value);

    Fraction number;
    ARRAY_FOREACH (const OwnMistake, mistake, own->mistakes)
        if (task_values_mistake(params->values, mistake->source, &number, NULL) &&
            to_value(answer_of(params, mistake->answer), number, &value))
            finding_mistake(findings, (int)mistake->answer, mistake->name, value);
}

/* The formulas are worked out again, with the student's answers in place of the right ones. */
static void follow(const void *data, FollowRules *rules)
{
    const OwnParams *params = data;
    const TaskFile *file = own_kind_file(params->kind);
    follow_take_any_number(rules);
    for (guint i = 0; i < file->parameters->len; i++)
        follow_let_number(rules, file->names[i], params->numbers[i]);
    Fraction printed;
    for (guint i = 0; i < file->answers->len; i++)
        if (answer_of(params, i)->output && task_values_answer(params->values, i, &printed))
            follow_let_number(rules, answer_of(params, i)->name, printed);
    for (guint i = 0; i < file->slots->len; i++) {
        const Formula *formula = g_array_index(file->slots, TaskSlot, i).formula;
        if (formula)
            follow_let(rules, file->names[i], "%s", formula_text(formula));
    }
}

void own_params_add_text(const OwnParams *params, const TaskText *text, const Wording *wording,
                         Doc *doc)
{
    g_autoptr(Template) template = template_parse(text->text ? text->text : "", NULL);
    wording_add_template(wording, doc, template, task_values_args(params->values),
                         own_of(params->kind)->pictures);
}

static char *fill_line(const OwnParams *params, const char *line, const Wording *wording)
{
    g_autoptr(Template) template = template_parse(line, NULL);
    return wording_fill(wording, template, task_values_args(params->values));
}

static void explain(const void *data, const Wording *wording, Doc *doc)
{
    const OwnParams *params = data;
    own_params_add_text(params, &own_kind_file(params->kind)->solution, wording, doc);
}

static char *prompt(const void *params, int result, const Wording *wording)
{
    enum { DECIMALS = 12 };
    const TaskAnswer *answer = answer_of(params, (guint)result);
    g_autofree char *question = fill_line(params, answer->question, wording);
    bool relative = answer->tolerance_is_relative, percent = answer->type == TASK_ANSWER_PERCENT;
    g_autofree char *tolerance =
        answer->has_tolerance
            ? wording_number(wording, fraction_to_double(answer->tolerance) * (relative ? 100 : 1),
                             DECIMALS)
            : NULL;
    /* A paper's instructions allow whole percents, which such a tolerance may not. */
    bool fine = percent && tolerance && (relative || fraction_to_double(answer->tolerance) < 1);
    return WORDING_TEXT(wording, "own-kind.prompt", ARG("question", question), ARG("fine", fine),
                        ARG("unit", percent ? "%" : answer->unit), ARG("percent", percent),
                        ARG("digits", answer->type == TASK_ANSWER_NUMBER && !tolerance),
                        ARG("relative", relative ? tolerance : NULL),
                        ARG("absolute", relative ? NULL : tolerance));
}

static void options(const void *params, int result, Question *question)
{
    const TaskAnswer *answer = answer_of(params, (guint)result);
    for (char **option = answer->options; option && *option; option++)
        question_add_option(question, *option, NULL, 0, 0);
    question->unit = answer->type == TASK_ANSWER_PERCENT ? NULL : g_strdup(answer->unit);
    question->cues = g_strdup(answer->words);
    if (answer->has_tolerance)
        question->tolerance =
            (Tolerance){answer->tolerance_is_relative ? TOLERANCE_RELATIVE : TOLERANCE_ABSOLUTE,
                        answer->tolerance};
}

static const TaskMistake *find_mistake(const Kind *kind, const char *name)
{
    ARRAY_FOREACH (const OwnMistake, mistake, own_of(kind)->mistakes)
        if (mistake->name == name)
            return mistake->source;
    g_assert_not_reached();
}

int own_kind_mistake_line(const Kind *kind, const char *mistake)
{
    return find_mistake(kind, mistake)->line;
}

static char *word_mistake(const void *data, const char *mistake, const Wording *wording)
{
    const OwnParams *params = data;
    return fill_line(params, find_mistake(params->kind, mistake)->explanation, wording);
}

static void observe(const void *params G_GNUC_UNUSED, Observation *observation)
{
    observe_nothing(observation, MESSAGE("own-kind.not-measurable"));
}

/* A mistake has one name on every paper: its explanation, with each value's name for the value. */
static const char *name_mistake(const TaskFile *file, const TaskMistake *mistake)
{
    g_autoptr(GArray) args = g_array_new(TRUE, TRUE, sizeof(Arg));
    for (char **name = file->names; *name; name++)
        g_array_append_vals(args, (Arg[]){arg_text(*name, *name)}, 1);
    g_autoptr(Template) template = template_parse(mistake->explanation, NULL);
    g_autofree char *name =
        wording_fill(wording_builtin(LANGUAGE_RU), template, (const Arg *)args->data);
    return g_intern_string(name);
}

static void own_kind_free(void *data)
{
    OwnKind *own = data;
    task_file_free(own->file);
    g_free(own->fields);
    g_array_unref(own->mistakes);
    g_hash_table_unref(own->pictures);
    g_clear_pointer(&own->printed, g_array_unref);
    g_free(own);
}

static void add_answer(OwnKind *own, guint index)
{
    static const AnswerType *const types[] = {
        [TASK_ANSWER_NUMBER] = &answer_decimal,
        [TASK_ANSWER_INTEGER] = &answer_integer,
        [TASK_ANSWER_PERCENT] = &answer_percentage,
        [TASK_ANSWER_CHOICE] = &answer_choice,
    };
    const TaskAnswer *answer = own->file->answers->pdata[index];
    own->results[index] = (Result){answer->name, types[answer->type]};
    PTR_ARRAY_FOREACH (const TaskMistake, source, answer->mistakes) {
        OwnMistake mistake = {index, source, name_mistake(own->file, source)};
        g_array_append_val(own->mistakes, mistake);
    }
}

static void *make_kind(Definition *definition, GError **error)
{
    g_autoptr(TaskFile) file = task_file_parse(definition_text(definition), error);
    if (!file)
        return NULL;
    if (file->answers->len > KIND_MAX_RESULTS) {
        const TaskAnswer *extra = file->answers->pdata[KIND_MAX_RESULTS];
        (void)FAIL(error, "own-kind.too-many-answers", ARG("most", KIND_MAX_RESULTS));
        task_file_fail_at(file, extra->line, error);
        return NULL;
    }

    guint count = file->parameters->len;
    OwnKind *own = g_new0(OwnKind, 1);
    own->file = g_steal_pointer(&file);
    own->fields = g_new0(Field, count + 1);
    own->mistakes = g_array_new(FALSE, FALSE, sizeof(OwnMistake));
    for (guint i = 0; i < count; i++) {
        const TaskParameter *parameter = own->file->parameters->pdata[i];
        own->fields[i] = (Field){parameter->name, FIELD_TEXT,
                                 offsetof(OwnParams, texts) + i * sizeof(char *), .required = true};
    }
    for (guint i = 0; i < own->file->answers->len; i++)
        add_answer(own, i);
    own->pictures = g_hash_table_new(g_str_hash, g_str_equal);
    PTR_ARRAY_FOREACH (const TaskPicture, picture, own->file->pictures)
        g_hash_table_insert(own->pictures, picture->name, picture->bytes);
    own->printed = print_table_read(definition_text(definition), own->file);
    own->kind = (Kind){
        .name = own->file->name,
        .params_size = sizeof(OwnParams) + count * sizeof(char *),
        .fields = own->fields,
        .results = own->results,
        .complete = complete,
        .solve = solve,
        .explain = explain,
        .definition = definition,
        .title = own->file->title,
        .start = start,
        .release = release,
        .prompt = prompt,
        .word_mistake = word_mistake,
        .follow = follow,
        .options = options,
        .observe = observe,
    };
    return own;
}

const Kind *own_kind(Definition *definition, GError **error)
{
    return definition_parsed(definition, make_kind, own_kind_free, error);
}
