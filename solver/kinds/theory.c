#include "solver/kinds/theory.h"

#include "base/error.h"
#include "exam/answers/precision.h"
#include "exam/settings/parse.h"

/* With one right option, ticking a second would be a hedge that pays. So it is a single choice. */
enum { OPTION, OPTIONS, NUMBER, PHRASE, ESSAY };

static const Field fields[] = {
    {"title", FIELD_TEXT, offsetof(Theory, title)},
    {"question", FIELD_TEXT, offsetof(Theory, question), .required = true},
    {"options", FIELD_TEXT, offsetof(Theory, options)},
    {"right", FIELD_NUMBERS, offsetof(Theory, right), 1, QUESTION_MAX_OPTIONS},
    {"type", FIELD_WORD, offsetof(Theory, type),
     .words = WORDS("choice", "number", "phrase", "essay")},
    {"answers", FIELD_TEXT, offsetof(Theory, answers)},
    {"comments", FIELD_TEXT, offsetof(Theory, comments)},
    {"explanation", FIELD_TEXT, offsetof(Theory, explanation)},
    {0},
};

static const Result results[] = {
    [OPTION] = {"option", &answer_choice},
    [OPTIONS] = {"options", &answer_choices},
    [NUMBER] = {"number", &answer_number, .several = true},
    [PHRASE] = {"phrase", &answer_phrase, .several = true},
    [ESSAY] = {"essay", &answer_essay},
    {0},
};

static bool check_options(char **options, GError **error)
{
    guint count = g_strv_length(options);
    if (count < 2 || count > QUESTION_MAX_OPTIONS)
        return FAIL(error, "theory.option-count", ARG("most", QUESTION_MAX_OPTIONS));
    for (guint i = 0; i < count; i++)
        if (!*options[i] || g_strv_contains((const char *const *)options + i + 1, options[i]))
            return FAIL(error, "theory.bad-option", ARG("number", i + 1));
    return true;
}

static int typed_result(const Theory *task)
{
    return task->type == THEORY_NUMBER ? NUMBER : PHRASE;
}

/* Cuts `line` up. */
static bool read_answer(const Theory *task, char *line, Value *value)
{
    char *end = line;
    double percent = *line == '%' ? g_ascii_strtod(line + 1, &end) : 0;
    bool has_weight = end > line + 1 && *end == '%';
    char *text = has_weight ? end + 1 : line;
    char *colon = task->type == THEORY_NUMBER ? strchr(text, ':') : NULL;
    double margin = 0;
    if (colon) {
        *colon = '\0';
        if (!parse_real(colon + 1, &margin) || margin < 0)
            return false;
    }
    g_autoptr(Question) question = question_new("", "", results[typed_result(task)].type, "");
    g_autoptr(Message) why = NULL;
    if (!*text || !question->type->parse(question, text, value, &why))
        return false;
    value->margin = margin;
    value->forfeit = has_weight ? 1 - percent / 100 : 0;
    return value->forfeit >= 0 && value->forfeit < 1;
}

/* `findings` may be NULL. */
static bool read_answers(const Theory *task, GArray *findings, GError **error)
{
    if (!task->answers || !*task->answers)
        return FAIL(error, "field.missing", ARG("name", "answers"));
    g_auto(GStrv) lines = g_strsplit(task->answers, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *cut = g_strdup(*line);
        Value value;
        if (!read_answer(task, cut, &value))
            return FAIL(error, "theory.bad-answer", ARG("text", *line));
        if (findings)
            finding_right(findings, typed_result(task), value);
    }
    return true;
}

static bool complete(void *params, GError **error)
{
    Theory *task = params;
    if (task->type > THEORY_CHOICE)
        return task->type == THEORY_ESSAY || read_answers(task, NULL, error);
    if (!task->options || task->right.count == 0)
        return FAIL(error, "field.missing", ARG("name", task->options ? "right" : "options"));
    g_auto(GStrv) options = g_strsplit(task->options, "\n", -1);
    if (!check_options(options, error))
        return false;
    task->all = G_MAXUINT32 >> (QUESTION_MAX_OPTIONS - g_strv_length(options));
    task->chosen = 0;
    for (int i = 0; i < task->right.count; i++)
        task->chosen |= 1U << (task->right.at[i] - 1);
    bool some = task->chosen && task->chosen != task->all && !(task->chosen & ~task->all);
    return some || FAIL(error, "theory.bad-right", ARG("count", g_strv_length(options)));
}

static void solve_choice(const Theory *task, GArray *findings)
{
    bool several = __builtin_popcount(task->chosen) > 1;
    finding_right(findings, several ? OPTIONS : OPTION, value_choices(task->chosen));
    if (several)
        finding_mistake(findings, OPTIONS, "theory.mistake.everything", value_choices(task->all));
}

static void solve(const void *params, GArray *findings)
{
    const Theory *task = params;
    if (task->type == THEORY_ESSAY)
        finding_right(findings, ESSAY, value_integer(1));
    else if (task->type > THEORY_CHOICE)
        read_answers(task, findings, NULL);
    else
        solve_choice(task, findings);
}

static void options(const void *params, int result, Question *question)
{
    if (result == NUMBER)
        question->unit = unit_asked_in(((const Theory *)params)->question);
    if (result > OPTIONS)
        return;
    g_auto(GStrv) texts = g_strsplit(((const Theory *)params)->options, "\n", -1);
    for (char **text = texts; *text; text++)
        question_add_option(question, *text, NULL, 0, 0);
}

/* A solution does not list the options, so a comment "3: ..." is given the text of the third. */
static char *comments_with_options(const Theory *task)
{
    g_auto(GStrv) texts = g_strsplit(task->options, "\n", -1);
    g_auto(GStrv) lines = g_strsplit(task->comments, "\n", -1);
    for (char **line = lines; *line; line++) {
        char *rest;
        guint number = (guint)g_ascii_strtoull(*line, &rest, 10);
        if (number < 1 || number > g_strv_length(texts) || *rest != ':')
            continue;
        char *quoting = g_strdup_printf("%u. %s —%s", number, texts[number - 1], rest + 1);
        g_free(*line);
        *line = quoting;
    }
    return g_strjoinv("\n", lines);
}

static void explain(const void *params, const Wording *wording, Doc *doc)
{
    Theory task = *(const Theory *)params;
    bool has_options = task.type <= THEORY_CHOICE;
    g_autofree char *quoting = has_options && task.comments ? comments_with_options(&task) : NULL;
    if (quoting)
        task.comments = quoting;
    FIELDS_ADD(fields, &task, wording, doc,
               task.type == THEORY_ESSAY && !task.comments ? "manual.steps" : "theory.steps");
}

const Kind kind_theory = {
    .name = "theory",
    .params_size = sizeof(Theory),
    .fields = fields,
    .results = results,
    .complete = complete,
    .solve = solve,
    .explain = explain,
    .options = options,
};
