/* A work is read in three steps. It is cut into sentences (outline.h). Whatever in them could be an
 * answer becomes a ranked claim (claims.h). Then, here, each question's claims are weighed:
 *
 *   Получаем 50%. Ответ: 75%     the stated answer outranks the working, and is chosen
 *   Ответ: 75%. Ответ: 50%       another claim contests the chosen one, so a person decides
 *
 * A question with no claim to choose is blank only if nothing else, such as a picture or unfinished
 * working, may hold its answer. */
#include "grader/reading/conclusion.h"

#include "exam/words.h"
#include "grader/quote.h"
#include "grader/reading/claims.h"
#include "grader/reading/own_words.h"
#include "grader/reading/unaccounted.h"

/* One question, and all that the work offers for it. */
typedef struct {
    const Ask *ask;
    int index;
    const Submission *submission;
    const Outline *outline;
    GPtrArray *claims;
    Given *given;
    const GArray *all; /* the Claims on every question */
} Weighing;

static bool is_right(const Weighing *c, const Claim *claim)
{
    return claim->readable && ask_is_right(c->ask, &claim->value);
}

/* 56% agrees with 0,5625, unless the key tells them apart. */
static bool agree(const Weighing *c, const Claim *a, const Claim *b)
{
    if (!a->readable || !b->readable)
        return g_str_equal(a->text, b->text);
    if (is_right(c, a) || is_right(c, b))
        return is_right(c, a) && is_right(c, b);
    const AnswerType *type = c->ask->question->type;
    return value_equal(&a->value, &b->value) ||
           (!ask_is_choice(c->ask) && (type->score(c->ask->question, &a->value, &b->value) >= 1 ||
                                       type->score(c->ask->question, &b->value, &a->value) >= 1));
}

static void add_reading(Given *given, const char *text)
{
    enum { MAX_READINGS = 4 };
    if (!given->readings)
        given->readings = g_ptr_array_new_with_free_func(g_free);
    if (given->readings->len < MAX_READINGS &&
        !g_ptr_array_find_with_equal_func(given->readings, text, g_str_equal, NULL))
        g_ptr_array_add(given->readings, g_strdup(text));
}

static void take(Given *given, const Claim *claim)
{
    const Piece *piece = claim->piece;
    given->text = *claim->text ? g_strdup(claim->text) : NULL;
    given->words = g_str_equal(piece->text, claim->text) ? NULL : g_strdup(piece->text);
    given->place = piece->place;
    given->doubt = piece->field ? message_copy(piece->field->doubt) : NULL;
}

/* Takes `why`. */
static void doubt(const Weighing *c, const Claim *claim, Message *why)
{
    if (c->given->doubt)
        message_free(why);
    else
        c->given->doubt = why;
    if (claim->readable)
        add_reading(c->given, claim->text);
}

static void doubt_between(const Weighing *c, const Claim *chosen, const Claim *rival,
                          const char *key)
{
    g_autofree char *other =
        quote_excerpt(rival->piece == chosen->piece ? rival->text : rival->piece->text);
    doubt(c, chosen,
          MESSAGE(key, ARG("other", other),
                  ARG("place", rival->piece == chosen->piece ? NULL : rival->piece->place)));
    doubt(c, rival, NULL);
    c->given->is_hedged |= rival->piece == chosen->piece && rival->rank >= RANK_CONCLUDED;
}

/* «8 или 16» has no reading as a whole. Each answer in it is offered, and not just the right one.
 */
static void offer_alternatives(const Weighing *c, const Claim *riddle)
{
    const Claim *first = NULL;
    PTR_ARRAY_FOREACH (const Claim, claim, c->claims) {
        if (claim->piece != riddle->piece || !claim->readable)
            continue;
        if (!first) {
            first = claim;
        } else if (!agree(c, first, claim)) {
            add_reading(c->given, first->text);
            add_reading(c->given, claim->text);
            c->given->is_hedged = true;
        }
    }
}

/* An answer that is stated outranks the rest. Without one, the student's last word counts. */
static const Claim *choose(const Weighing *c)
{
    static const Rank floors[] = {RANK_STATED, RANK_SAID, RANK_HINTED};
    for (size_t i = 0; i < G_N_ELEMENTS(floors); i++) {
        const Claim *chosen = NULL;
        PTR_ARRAY_FOREACH (const Claim, claim, c->claims)
            if (claim->rank >= floors[i] &&
                (!chosen || chosen->piece != claim->piece ||
                 (claim->sure && (!chosen->sure || words_has_letter(claim->text)))))
                chosen = claim;
        if (chosen)
            return chosen;
    }
    return NULL;
}

/* Whether a claim that differs from the chosen one may be the student's real answer. */
static bool contests(const Weighing *c, const Claim *chosen, const Claim *other)
{
    bool later = other->piece > chosen->piece;
    if (other->rivalry == RIVAL_OF_EARLIER)
        return other->piece >= chosen->piece;
    if (other->rivalry != RIVAL_OF_NONE)
        return other->rivalry == RIVAL_OF_NEIGHBOUR && other->piece == chosen->piece;
    if (chosen->piece->corrects && other->piece < chosen->piece)
        return is_right(c, other);
    /* The working that follows a field or a table of answers only explains them. */
    if ((chosen->piece->summary || chosen->piece->field) && chosen->rank == RANK_STATED &&
        other->rank < RANK_STATED)
        return other->rank >= RANK_SAID && is_right(c, other);
    if (other->rank == RANK_TRACE && !other->readable)
        return later && other->piece->weight == WEIGHT_ANSWER && other->piece->labelled;
    if (other->rank >= chosen->rank && other->rank >= RANK_CONCLUDED)
        return true;
    if (other->rank >= RANK_SAID &&
        (later || (other->piece->labelled && other->piece->weight > WEIGHT_WORKING)))
        return true;

    /* The rest matters only before a mark is lost. */
    if (other->piece == chosen->piece && ask_is_choice(c->ask) && other->rank > RANK_TRACE)
        return is_right(c, other);
    if (!is_right(c, other) || (other->rank == RANK_TRACE && !later && chosen->rank > RANK_SAID))
        return false;
    return later || chosen->rank < RANK_STATED;
}

/* A spreadsheet makes one date of 3/4 and of 3.4. */
static void weigh_originals(const Weighing *c, const Claim *chosen)
{
    const TypedAnswer *field = chosen->piece->field;
    const char *first = NULL;
    bool first_is_right = false;
    for (char **text = field->originals; *text; text++) {
        Value value;
        if (answer_read(c->ask->question, *text, &value, NULL) != READING_VALUE)
            continue;
        if (!first) {
            first = *text;
            first_is_right = ask_is_right(c->ask, &value);
        } else if (!first_is_right && ask_is_right(c->ask, &value) && !c->given->doubt) {
            c->given->doubt =
                MESSAGE("reading.date", ARG("first", first), ARG("second", (const char *)*text));
            add_reading(c->given, first);
            add_reading(c->given, *text);
        }
    }
    g_free(c->given->text);
    c->given->text = g_strdup(first ? first : chosen->text);
    c->given->remark = MESSAGE("reading.undone", ARG("text", (const char *)c->given->text));
}

static bool is_impossible(const Weighing *c, const Claim *claim)
{
    return c->ask->question->type == &answer_percentage && claim->readable &&
           fraction_to_double(claim->value.number) > 100 && !claim->piece->field;
}

/* Options that were picked out of a sentence may include one that it merely mentions. */
static bool names_too_many(const Weighing *c, const Claim *claim)
{
    Value whole;
    return ask_is_choice(c->ask) && claim->readable &&
           __builtin_popcount(claim->value.choices) > 1 && claim->rank < RANK_STATED &&
           words_has_letter(claim->text) &&
           answer_read(c->ask->question, claim->piece->text, &whole, NULL) != READING_VALUE;
}

/* «Не решила. На лекции был пример, где степень равна 4.» */
static bool follows_giving_up(const Weighing *c, const Claim *claim)
{
    for (const Piece *piece = (const Piece *)c->outline->pieces->data; piece < claim->piece;
         piece++) {
        if (!piece->first || piece->task != c->ask->task || piece->ask != claim->piece->ask)
            continue;
        g_auto(GStrv) words = words_of(piece->text, WORDS_DECIMALS);
        if (words_contain(words, "reading.gave-up"))
            return true;
    }
    return false;
}

static bool reads_right(const Weighing *c, const char *text)
{
    Value value;
    return answer_read(c->ask->question, text, &value, NULL) == READING_VALUE &&
           ask_is_right(c->ask, &value);
}

static bool is_offered(const Question *question, const Claim *claim)
{
    Value value;
    for (guint i = 0; i < question->options->len; i++)
        if (answer_read(question, question_option(question, i)->text, &value, NULL) ==
                READING_VALUE &&
            value_equal(&value, &claim->value))
            return true;
    return false;
}

/* Where striking out cannot be seen, a 2 that was corrected to 4 reads as 24. */
static bool may_be_struck(const Weighing *c, const Claim *claim)
{
    if (!c->submission->hides_strikes || is_right(c, claim) || is_offered(c->ask->question, claim))
        return false;
    const char *number = claim->text + strcspn(claim->text, "0123456789");
    for (size_t i = 1; i < strspn(number, "0123456789"); i++)
        if (reads_right(c, number + i))
            return true;
    return false;
}

static bool is_unsure(const Weighing *c, const Claim *claim)
{
    if (claim->rank < RANK_STATED && (is_impossible(c, claim) || follows_giving_up(c, claim)))
        return true;
    return (!claim->sure || names_too_many(c, claim)) && !is_right(c, claim);
}

static void weigh_chosen(const Weighing *c, const Claim *chosen)
{
    take(c->given, chosen);
    if (!chosen->readable)
        offer_alternatives(c, chosen);
    if (chosen->piece->field && chosen->piece->field->originals)
        weigh_originals(c, chosen);
    PTR_ARRAY_FOREACH (const Claim, other, c->claims)
        if (other != chosen && !agree(c, chosen, other) && contests(c, chosen, other))
            doubt_between(c, chosen, other,
                          other->rank >= RANK_CONCLUDED ? "reading.two-answers"
                                                        : "reading.elsewhere");
    if (!chosen->readable && !chosen->piece->field)
        doubt(c, chosen, MESSAGE("reading.riddle"));
    else if (is_unsure(c, chosen))
        doubt(c, chosen, MESSAGE("reading.unsure"));
    else if (may_be_struck(c, chosen))
        doubt(c, chosen, MESSAGE("reading.struck"));
    else if (c->given->doubt)
        doubt(c, chosen, NULL);
}

static const Piece *find_picture(const Weighing *c)
{
    ARRAY_FOREACH (const Piece, piece, c->outline->pieces) {
        bool near = piece->task == c->ask->task || !c->outline->has_section[c->ask->task];
        if (near && strstr(piece->text, PICTURE_MARK))
            return piece;
    }
    return NULL;
}

/* Working for a task that is never concluded: its last number may be meant as the answer. */
static bool is_unconcluded(const Weighing *c, const Claim *claim)
{
    ARRAY_FOREACH (const Piece, piece, c->outline->pieces)
        if (piece->task == c->ask->task && piece->weight == WEIGHT_ANSWER && piece->ask == NONE)
            return false;
    return claim->piece->task == c->ask->task &&
           (claim->piece->ask == NONE || claim->piece->ask == c->index ||
            !claim->piece->labelled) &&
           (strchr(claim->piece->text, '=') || claim->piece->last);
}

/* One who writes answers in the places meant for them does not underline an option instead. */
static bool fills_in_places(const Outline *outline)
{
    ARRAY_FOREACH (const Piece, piece, outline->pieces)
        if (piece_follows_label(piece) && piece->weight == WEIGHT_ANSWER)
            return true;
    return false;
}

/* Running prose that no heading divides can hold an answer in words that we do not know. */
static bool is_in_an_essay(const Weighing *c)
{
    enum { FEWEST_SENTENCES = 6 };
    int sentences = 0;
    ARRAY_FOREACH (const Piece, piece, c->outline->pieces)
        sentences += piece->task == NONE && g_str_has_suffix(piece->text, ".") &&
                     strpbrk(piece->text, "0123456789");
    return sentences >= FEWEST_SENTENCES && !c->outline->has_section[c->ask->task];
}

static bool has_cue(const Weighing *c, const Piece *piece)
{
    const Sentence *sentence = piece->sentence;
    return sentence_find(sentence, 0, sentence->count, c->ask->cues, CUE_SUFFICIENT) >= 0;
}

/* An unreadable claim under the question's own label gives way only to another such. */
static bool displaces(const Claim *claim, const Claim *held)
{
    return !held || claim_is_in_place(claim) || !claim_is_in_place(held);
}

/* A blank needs evidence too: that nothing in the work could be this answer. */
static void weigh_blank(const Weighing *c)
{
    const Claim *riddle = NULL, *right = NULL, *last = NULL, *unconverted = NULL;
    PTR_ARRAY_FOREACH (const Claim, claim, c->claims) {
        riddle = !claim->readable && displaces(claim, riddle) ? claim : riddle;
        if (claim->in_other_unit && displaces(claim, unconverted) &&
            (!unconverted || !has_cue(c, unconverted->piece)))
            unconverted = claim;
        right = is_right(c, claim) ? claim : right;
        last = claim->rivalry == RIVAL_OF_NONE && is_unconcluded(c, claim) ? claim : last;
    }
    const Claim *suspect = riddle ? riddle : last ? last : right;
    const Piece *picture = find_picture(c),
                *unread = unaccounted_find(c->outline, c->all, c->ask, c->index);
    if (unconverted && displaces(unconverted, riddle)) {
        take(c->given, unconverted);
        doubt(c, unconverted, MESSAGE("reading.other-unit", ARG("unit", c->ask->question->unit)));
        if (right)
            doubt(c, right, NULL);
    } else if (suspect) {
        take(c->given, suspect);
        if (riddle)
            offer_alternatives(c, riddle);
        /* With nothing else to choose from, the answer's own type says best what is amiss. */
        if (!(riddle && claim_is_in_place(riddle) && !right))
            doubt(c, suspect, MESSAGE(riddle ? "reading.riddle" : "reading.unconcluded"));
        else if (answer_read(c->ask->question, riddle->text, &(Value){0}, NULL) !=
                 READING_UNREADABLE)
            doubt(c, suspect, MESSAGE("reading.riddle"));
        if (right)
            doubt(c, right, NULL);
    } else if (picture) {
        c->given->place = picture->place;
        c->given->doubt = MESSAGE("reading.picture");
    } else if (unread) {
        c->given->words = g_strdup(unread->text);
        c->given->place = unread->place;
        c->given->doubt = MESSAGE("reading.unconcluded");
    } else if (is_in_an_essay(c)) {
        c->given->doubt = MESSAGE("reading.unconcluded");
    } else if (c->outline->options_copied[c->index] && c->submission->formatted &&
               !fills_in_places(c->outline)) {
        c->given->doubt = MESSAGE("reading.highlighted");
    }
}

static void given_clear(void *data)
{
    Given *given = data;
    g_free(given->text);
    g_free(given->words);
    message_free(given->doubt);
    message_free(given->remark);
    g_clear_pointer(&given->readings, g_ptr_array_unref);
}

static Conclusion *conclude(const Submission *submission, const Paper *paper, const Guide *guide,
                            const char *exported)
{
    g_autoptr(Outline) outline = outline_new(submission, paper, guide, exported);
    g_autoptr(GArray) claims = claims_of(outline, guide);
    Conclusion *conclusion = g_new(Conclusion, 1);
    *conclusion =
        (Conclusion){g_array_new(FALSE, TRUE, sizeof(Given)), g_array_ref(outline->strays)};
    g_array_set_clear_func(conclusion->givens, given_clear);
    g_array_set_size(conclusion->givens, guide->ask_count);

    g_autoptr(GPtrArray) own = g_ptr_array_new();
    for (int i = 0; i < guide->ask_count; i++) {
        g_ptr_array_set_size(own, 0);
        ARRAY_FOREACH (Claim, claim, claims)
            if (claim->ask == i)
                g_ptr_array_add(own, claim);
        Weighing c = {&guide->asks[i], i,   submission,
                      outline,         own, &g_array_index(conclusion->givens, Given, i),
                      claims};
        if (own_words_read(outline, c.ask, c.given))
            continue;
        const Claim *chosen = choose(&c);
        if (chosen)
            weigh_chosen(&c, chosen);
        else
            weigh_blank(&c);
    }
    return conclusion;
}

Conclusion *conclusion_new(const Submission *submission, const Paper *paper, const char *exported)
{
    g_autoptr(Guide) guide = guide_new(paper->tasks);
    return conclude(submission, paper, guide, exported);
}

Conclusion *conclusion_new_keyless(const Submission *submission, const Paper *paper)
{
    g_autoptr(Guide) guide = guide_new(paper->tasks);
    for (int i = 0; i < guide->ask_count; i++)
        guide->asks[i].key = NULL;
    return conclude(submission, paper, guide, NULL);
}

void conclusion_free(Conclusion *conclusion)
{
    if (!conclusion)
        return;
    g_array_unref(conclusion->givens);
    g_array_unref(conclusion->strays);
    g_free(conclusion);
}

Given *conclusion_of_task(const Conclusion *conclusion, const Paper *paper, const Task *task)
{
    guint first = 0;
    for (guint i = 0; paper->tasks->pdata[i] != task; i++)
        first += ((const Task *)paper->tasks->pdata[i])->questions->len;
    return &g_array_index(conclusion->givens, Given, first);
}
