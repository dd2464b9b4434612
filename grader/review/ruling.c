#include "grader/review/ruling.h"

#include "base/error.h"
#include "grader/quote.h"
#include "grader/review/decide.h"

typedef struct {
    Exam *exam;
    const Results *results;
    const Case *item;
    GPtrArray *made;
    GError **error;
} Deciding;

static char *name_work(const Work *work)
{
    return g_strdup_printf("%" G_GINT64_FORMAT, work->number);
}

static char *name_student(const Student *student)
{
    return student ? g_strdup_printf("@%" G_GINT64_FORMAT, student->number) : NULL;
}

static bool keep(const Deciding *deciding, Message *made)
{
    if (made)
        g_ptr_array_add(deciding->made, made);
    return made;
}

/* `work` may be NULL. */
static bool make(const Deciding *deciding, const Work *work, DecisionRequest request)
{
    g_autofree char *number = work ? name_work(work) : NULL;
    request.work = number;
    return keep(deciding, decide(deciding->exam, deciding->results, &request, deciding->error));
}

static bool refuse(const Deciding *deciding)
{
    return FAIL_USAGE(deciding->error, "review.not-offered");
}

static bool join(const Deciding *deciding, const GPtrArray *works)
{
    g_auto(GStrv) numbers = g_new0(char *, works->len + 1);
    for (guint i = 0; i < works->len; i++)
        numbers[i] = name_work(works->pdata[i]);
    return keep(deciding,
                decide_join(deciding->exam, deciding->results, numbers, NULL, deciding->error));
}

static bool follow(const Deciding *deciding, const Remedy *remedy)
{
    if (!remedy_is_complete(remedy))
        return refuse(deciding);
    if (remedy->kind == DECISION_CHOOSE && remedy->works->len > 1)
        return join(deciding, remedy->works);
    g_autofree char *student = name_student(remedy->student);
    g_autofree char *reason =
        remedy->reason ? wording_message(deciding->exam->wording, remedy->reason) : NULL;
    DecisionRequest request = {.kind = remedy->kind,
                               .student = student,
                               .label = remedy->label,
                               .paper = remedy->paper,
                               .reason = reason};
    *(remedy->kind == DECISION_OVERRIDE ? &request.points : &request.text) = remedy->value;
    if (!remedy->works)
        return make(deciding, NULL, request);
    for (guint i = 0; i < remedy->works->len; i++)
        if (!make(deciding, remedy->works->pdata[i], request))
            return false;
    return true;
}

static bool follow_offered(const Deciding *deciding, const char *word)
{
    const GPtrArray *remedies = deciding->item->concern->remedies;
    guint64 index;
    bool is_offered =
        g_ascii_string_to_unsigned(word, 10, 0, G_MAXUINT, &index, NULL) && index < remedies->len;
    return is_offered ? follow(deciding, remedies->pdata[index]) : refuse(deciding);
}

static bool reread(const Deciding *deciding, const AnswerColumn *column, const char *text)
{
    return make(deciding, deciding->item->concern->work,
                (DecisionRequest){.kind = DECISION_REREAD, .label = column->label, .text = text});
}

/* A text that cannot be marked would only come back as another doubt. */
static bool read_answer(const Deciding *deciding, const AnswerColumn *column, const Task *task,
                        const char *text)
{
    const Doubt *doubt = deciding->item->doubt;
    const Question *question = doubt ? doubt->question : task->questions->pdata[column->index];
    g_autoptr(Message) why = NULL;
    Reading reading = answer_read(question, text, &(Value){0}, &why);
    if (reading == READING_VALUE)
        return reread(deciding, column, text);
    g_autofree char *excerpt = quote_excerpt(text);
    return FAIL(deciding->error,
                reading == READING_BLANK ? "review.not-typed" : "review.unreadable",
                ARG("text", excerpt), ARG("why", why));
}

/* Points alone would mean that a photograph has been marked whole, and its other answers would
 * count as zero unseen. With a reading beside them, it goes on asking for each answer. */
static bool give_points(const Deciding *deciding, const AnswerColumn *column, const char *points,
                        const char *reason_key)
{
    const Concern *concern = deciding->item->concern;
    const Wording *wording = deciding->exam->wording;
    if (case_is_by_hand(deciding->item) &&
        !reread(deciding, column, remedy_stand_in(deciding->exam->settings->language)))
        return false;
    g_autofree char *student = name_student(concern->student);
    return make(deciding, NULL,
                (DecisionRequest){.kind = DECISION_OVERRIDE,
                                  .student = student,
                                  .label = column->label,
                                  .points = points,
                                  .reason = wording_phrase(wording, reason_key)});
}

static bool rule_on_answer(const Deciding *deciding, const Ruling *ruling)
{
    const Case *item = deciding->item;
    const GArray *columns = deciding->results->columns;
    int index =
        results_find_column(columns, item->doubt ? item->doubt->question->label : ruling->label);
    if (index < 0 || !item->concern->student)
        return refuse(deciding);
    const AnswerColumn *column = &g_array_index(columns, AnswerColumn, index);
    const Task *task = results_of(deciding->results, item->concern->student)->scores[index].task;
    g_autofree char *full = wording_number(wording_builtin(LANGUAGE_EN), column->points, 2);
    switch (ruling->kind) {
    case RULING_READ:
        return read_answer(deciding, column, task, ruling->text);
    case RULING_BLANK:
        return reread(deciding, column, "");
    case RULING_RIGHT:
        return give_points(deciding, column, full, "remedy.right-reason");
    case RULING_WRONG:
        return give_points(deciding, column, "0", "remedy.wrong-reason");
    default:
        return give_points(deciding, column, ruling->text, "remedy.by-hand-reason");
    }
}

bool ruling_extends(const Ruling *ruling, const Case *model, const Case *like)
{
    RulingKind kind = ruling->kind;
    bool gives_points = kind == RULING_RIGHT || kind == RULING_WRONG || kind == RULING_POINTS;
    return kind == RULING_READ || kind == RULING_BLANK ||
           (gives_points && g_str_equal(model->doubt->key, like->doubt->key));
}

bool ruling_decide(Exam *exam, const Results *results, const Case *item, const Ruling *ruling,
                   GPtrArray *made, GError **error)
{
    Deciding deciding = {
        .exam = exam, .results = results, .item = item, .made = made, .error = error};
    const Work *work = item->concern->work;
    if (ruling->kind == RULING_REMEDY)
        return follow_offered(&deciding, ruling->text);
    if (!work)
        return refuse(&deciding);
    if (ruling->kind == RULING_OWNER)
        return make(&deciding, work,
                    (DecisionRequest){.kind = DECISION_ASSIGN, .student = ruling->text});
    if (ruling->kind != RULING_IGNORE)
        return rule_on_answer(&deciding, ruling);
    g_autoptr(GPtrArray) ignoring = REMEDIES(remedy_ignore(work));
    return follow(&deciding, ignoring->pdata[0]);
}
