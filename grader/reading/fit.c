#include "grader/reading/fit.h"

#include "exam/answers/precision.h"
#include "exam/answers/reading.h"

int fit_compare(Fit a, Fit b)
{
    return a.level != b.level ? (int)a.level - (int)b.level : a.merit - b.merit;
}

static bool takes_percent(const Ask *ask)
{
    return ask->question->type == &answer_percentage || ask->question->type == &answer_range;
}

static bool is_unit(const Ask *ask, const Sentence *sentence, int thing)
{
    if (thing < 0)
        return false;
    return ask->question->unit ? unit_match(ask->question, sentence->words + thing)
                               : word_list_match(ask->units, sentence->words + thing, NULL);
}

/* The amount's tail is no guide here: «с» is a conjunction too, and so opens a clause. */
static bool is_before_unit(const Ask *ask, const Sentence *sentence, const Amount *amount)
{
    int at = amount->end;
    return ask->question->unit && at < sentence->count && !(sentence->gaps[at] & ~GAP_SPACE) &&
           !sentence_match(sentence, at, "answer.fillers") &&
           (is_unit(ask, sentence, at) || sentence_match(sentence, at, "answer.unit-names"));
}

bool fit_has_other_unit(const Ask *ask, const Sentence *sentence, const Amount *amount)
{
    return is_before_unit(ask, sentence, amount) && !is_unit(ask, sentence, amount->end);
}

/* A question's own cues may hold a number in words, which then must not cut the subject short:
 * «один запуск ядра длится 4 мс». */
static int subject_start(const Ask *ask, const Sentence *sentence, const Amount *amount)
{
    int clause = sentence->clauses[amount->start];
    for (int i = clause; i < amount->subject; i++)
        if (words_is_number(sentence->words[i]))
            return amount->subject;
    return ask->question->cues ? MIN(clause, amount->subject) : amount->subject;
}

/* How near to the amount a cue of that line stands, from 1 up; 0 when there is none. Of a
 * question's own cues the longer is nearer: «предел ускорения» before «ускорения». */
static int nearness(const Ask *ask, const Sentence *sentence, const Amount *amount, int line)
{
    enum { NEAREST = 100, COST_OF_FOLLOWING = 6, PER_WORD = 2 };
    int before = sentence_find(sentence, subject_start(ask, sentence, amount), amount->start,
                               ask->cues, line);
    int length = before >= 0 && ask->question->cues
                     ? word_list_match(ask->cues, sentence->words + before, NULL)
                     : 1;
    int after = sentence_find(sentence, amount->end, amount->tail, ask->cues, line);
    int cost = after == amount->thing ? 0 : COST_OF_FOLLOWING;
    return MAX(before < 0 ? 0
                          : MAX(NEAREST - (amount->start - before), 1) + PER_WORD * (length - 1),
               after < 0 ? 0 : NEAREST - (after - amount->end) - cost);
}

static int count_qualifiers(const Ask *ask, const Sentence *sentence, const Amount *amount)
{
    int count = 0, at = amount->tail;
    while ((at = sentence_find(sentence, amount->subject, at, ask->cues, CUE_WITH_UNIT)) >= 0)
        count++;
    return count;
}

static Fit fit_words(const Ask *ask, const Sentence *sentence, const Amount *amount)
{
    enum { PER_QUALIFIER = 200 };
    int named = nearness(ask, sentence, amount, CUE_SUFFICIENT);
    int qualifiers = count_qualifiers(ask, sentence, amount);
    if (amount->thing >= 0 && !is_unit(ask, sentence, amount->thing))
        return (Fit){FIT_NO};
    if (named &&
        (amount->thing >= 0 || amount->alone || amount->percent || !amount->spelt ||
         sentence_find(sentence, amount->end, amount->tail, ask->cues, CUE_SUFFICIENT) >= 0))
        return (Fit){FIT_NAMED, named + PER_QUALIFIER * qualifiers};

    int thing = amount->thing >= 0 ? amount->thing : amount_subject_thing(sentence, amount);
    if (thing >= 0 && !(amount->percent && qualifiers) ? is_unit(ask, sentence, thing)
                                                       : amount->percent)
        return qualifiers ? (Fit){FIT_QUALIFIED, nearness(ask, sentence, amount, CUE_WITH_UNIT) +
                                                     PER_QUALIFIER * qualifiers}
                          : (Fit){FIT_UNIT};
    if (thing < 0 && qualifiers && amount->alone) /* «в первой волне 36864» */
        return (Fit){FIT_UNIT, qualifiers};
    return (Fit){thing < 0 && amount->alone ? FIT_BARE : FIT_NO};
}

Fit fit_amount(const Ask *ask, const Sentence *sentence, const Amount *amount, Value *value)
{
    Fit fit = {FIT_NO};
    Amount counted = *amount;
    if (is_before_unit(ask, sentence, amount))
        counted.thing = amount->end;
    if (ask_is_choice(ask) && amount->option)
        fit.level = FIT_UNIT;
    else if (ask_is_choice(ask))
        fit.level = amount->alone && !amount->computed && !amount->percent && !amount->spelt &&
                            amount_subject_thing(sentence, amount) < 0
                        ? FIT_BARE
                        : FIT_NO;
    else if (!amount->option && (!amount->percent || takes_percent(ask)))
        fit = fit_words(ask, sentence, &counted);
    if (fit.level == FIT_NO ||
        answer_read(ask->question, amount->text, value, NULL) != READING_VALUE)
        return (Fit){FIT_NO};
    /* Only a question about sizes takes "3x2", and only one about ranges "50-75%". */
    const AnswerType *type = ask->question->type;
    bool compound = strpbrk(amount->text, "-x*") || strstr(amount->text, "×") ||
                    strstr(amount->text, "х") || words_has_letter(amount->text);
    if (compound && (type == &answer_dimensions || type == &answer_range))
        return (Fit){MAX(fit.level, FIT_QUALIFIED), fit.merit + 1};
    fit.merit -= type == &answer_range || type == &answer_dimensions;
    return fit;
}

static bool has_cue(const Ask *ask, const Sentence *sentence, int from, int to)
{
    int at = sentence_find(sentence, from, to, ask->cues, CUE_SUFFICIENT);
    return at >= 0 && (sentence->voices[at] != VOICE_UNREAL || at > from);
}

/* A number in the clause makes it a step: «ограничение по варпам: 2 блока». */
static bool has_number(const Sentence *sentence, int from, int to)
{
    for (int i = from; i < to; i++)
        if (words_is_number(sentence->words[i]) && !(sentence->gaps[i + 1] & GAP_CLOSES) &&
            g_strcmp0(sentence->words[i + 1], "%") != 0 &&
            !sentence_follows(sentence, i, "submission.answer-words"))
            return true;
    return false;
}

typedef struct {
    guint32 options, last;
    bool hedged;
} Named;

static Named find_named(const Ask *ask, const Sentence *sentence, int from, int to)
{
    Named named = {0};
    for (int at = from, last_end = -1; at < to;) {
        guint index = 0;
        int length = reading_option(ask->question, sentence->words + at, &index), number = 0;
        if (length == 0) {
            at++;
            continue;
        }
        /* «Регистров на блок» names one; an amount is read as an amount. */
        bool qualifies = last_end >= 0 && at - last_end <= 2 &&
                         sentence_follows(sentence, at, "reading.prepositions");
        bool is_amount =
            (words_match_number(sentence->words + at, &number) && number > 0) ||
            (at > 0 && words_is_number(sentence->words[at - 1]) && sentence->gaps[at] == GAP_SPACE);
        if (!qualifies && !is_amount && sentence->voices[at] != VOICE_UNREAL) {
            named.hedged |= named.options && sentence_follows(sentence, at, "reading.or");
            named.last = 1U << index;
            named.options |= named.last;
        }
        at += length;
        last_end = at;
    }
    return named;
}

static char *print_named(const Ask *ask, guint32 options)
{
    const Question *question = ask->question;
    if (!ask_is_choice(ask))
        return g_strdup(question_option(question, (guint)__builtin_ctz(options))->text);
    Value value = value_choices(options);
    return answer_describe(question, &value, wording_builtin(LANGUAGE_EN));
}

char *fit_last_option(const Ask *ask, const Sentence *sentence, int from, int to, bool *alone)
{
    Named named = find_named(ask, sentence, from, to);
    *alone = named.options == named.last;
    return named.options && !named.hedged ? print_named(ask, named.last) : NULL;
}

/* The cue may stand in a clause before: «ограничена не регистрами, а памятью». */
static int find_cued_clause(const Ask *ask, const Sentence *sentence, int clause)
{
    enum { MAX_CLAUSES_BACK = 2 };
    int start = clause;
    for (int i = 0; !has_cue(ask, sentence, start, sentence_clause_end(sentence, start)); i++) {
        if (start == 0 || i == MAX_CLAUSES_BACK || !ask_is_choice(ask))
            return -1;
        start = sentence->clauses[start - 1];
    }
    return start;
}

static bool is_only_options(const Ask *ask, const Sentence *sentence, int from, int to)
{
    g_autofree char *text =
        sentence_text(sentence, from + sentence_match(sentence, from, "reading.leads"), to);
    Value value;
    return answer_read(ask->question, text, &value, NULL) == READING_VALUE;
}

char *fit_options(const Ask *ask, const Sentence *sentence, int clause, Fit *fit, bool *hedged)
{
    int end = sentence_clause_end(sentence, clause);
    Named named =
        ask->question->options->len > 0 ? find_named(ask, sentence, clause, end) : (Named){0};
    if (!named.options)
        return NULL;
    int cued = find_cued_clause(ask, sentence, clause);
    bool only = is_only_options(ask, sentence, clause, end);
    int cue = sentence_find(sentence, clause, end, ask->cues, CUE_SUFFICIENT);
    /* «Регистры не ограничивают», but «ничем не ограничена». */
    bool denied = cue >= 0 && sentence->voices[cue] == VOICE_UNREAL && !only &&
                  find_named(ask, sentence, MAX(cue - 1, 0), end).options != named.options;
    /* «Пятый блок не помещается из-за числа варпов» names two, and means the one after the cue. */
    Named blamed = cue >= 0 && !only ? find_named(ask, sentence, cue, end) : (Named){0};
    if (blamed.options && ask_is_choice(ask))
        named = blamed;
    *hedged = named.hedged;
    if (denied)
        return NULL;
    bool is_step = ask_is_choice(ask) && has_number(sentence, clause, end);
    bool explained = cued == clause || (cued >= 0 && only);
    *fit = (Fit){explained && !is_step ? FIT_NAMED : only && !is_step ? FIT_UNIT : FIT_BARE};
    return print_named(ask, named.options);
}
