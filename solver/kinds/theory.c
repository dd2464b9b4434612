#include "solver/kinds/theory.h"

#include "base/error.h"

/* With one right option, ticking a second would be a hedge that pays. So it is a single choice. */
enum { OPTION, OPTIONS };

static const Field fields[] = {
    {"title", FIELD_TEXT, offsetof(Theory, title)},
    {"question", FIELD_TEXT, offsetof(Theory, question), .required = true},
    {"options", FIELD_TEXT, offsetof(Theory, options), .required = true},
    {"right", FIELD_NUMBERS, offsetof(Theory, right), 1, QUESTION_MAX_OPTIONS, .required = true},
    {"comments", FIELD_TEXT, offsetof(Theory, comments)},
    {"explanation", FIELD_TEXT, offsetof(Theory, explanation)},
    {0},
};

static const Result results[] = {
    [OPTION] = {"option", &answer_choice},
    [OPTIONS] = {"options", &answer_choices},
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

static bool complete(void *params, GError **error)
{
    Theory *task = params;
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

static void solve(const void *params, GArray *findings)
{
    const Theory *task = params;
    bool several = __builtin_popcount(task->chosen) > 1;
    finding_right(findings, several ? OPTIONS : OPTION, value_choices(task->chosen));
    if (several)
        finding_mistake(findings, OPTIONS, "theory.mistake.everything", value_choices(task->all));
}

static void options(const void *params, int result G_GNUC_UNUSED, Question *question)
{
    g_auto(GStrv) texts = g_strsplit(((const Theory *)params)->options, "\n", -1);
    for (char **text = texts; *text; text++)
        question_add_option(question, *text, NULL, 0, 0);
}

static void explain(const void *params, const Wording *wording, Doc *doc)
{
    const Theory *task = params;
    FIELDS_ADD(fields, task, wording, doc, "theory.steps");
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
