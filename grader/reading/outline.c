#include "grader/reading/outline.h"

#include "base/regex.h"
#include "exam/answers/reading.h"
#include "grader/intake/label.h"
#include "grader/reading/answer_list.h"
#include "grader/reading/copied.h"
#include "grader/reading/inline_parts.h"
#include "grader/reading/paragraphs.h"
#include "grader/reading/position.h"

typedef struct {
    Outline *outline;
    const Guide *guide;
    Printed printed;
    const char *code; /* the paper's */
    bool copying;     /* the whole of this paragraph is the paper's */
    Position position;
    const Message *place;
    Weight carried; /* by «Ответ:» or «Вывод:» over to the next line */
    bool awaited;   /* and nothing has followed that word yet */
    bool open;      /* the last line ended in a comma or a semicolon */
    bool labelled;  /* nothing has followed the last label yet */
    bool numbered;  /* some paragraph has started with a number or a heading */
} Outliner;

static void piece_clear(void *data)
{
    Piece *piece = data;
    g_free(piece->text);
    g_clear_pointer(&piece->sentence, sentence_free);
    g_clear_pointer(&piece->amounts, g_array_unref);
}

static void stray_clear(void *data)
{
    g_free(((Stray *)data)->label);
    g_free(((Stray *)data)->text);
}

int piece_count_figures(const Piece *piece)
{
    int count = 0;
    for (const char *tab = piece->text; (tab = strchr(tab, '\t'));)
        count += g_ascii_isdigit(*++tab);
    return count;
}

static Piece *piece_at(const Outline *outline, guint index)
{
    return &g_array_index(outline->pieces, Piece, index);
}

static Piece *add_piece(Outliner *outliner, char *taken, Weight weight)
{
    const Position *position = &outliner->position;
    bool summary = position->region == REGION_SUMMARY;
    bool is_listed = outliner->labelled && position->ask != NONE;
    Weight least = !summary ? WEIGHT_WORKING : is_listed ? WEIGHT_ANSWER : WEIGHT_CLOSING;
    Piece piece = {taken,
                   outliner->place,
                   .task = position->task,
                   .ask = position->ask,
                   .weight = MAX(weight, least),
                   .labelled = outliner->labelled,
                   .summary = summary};
    outliner->awaited = outliner->labelled = false;
    g_array_append_val(outliner->outline->pieces, piece);
    return piece_at(outliner->outline, outliner->outline->pieces->len - 1);
}

static void add_stray(Outliner *outliner, const char *label, const char *text)
{
    Stray stray = {g_strdup(label), g_strdup(text), outliner->place};
    g_array_append_val(outliner->outline->strays, stray);
}

static bool is_all_of(char *const *words, const char *key)
{
    return *words && !words[words_match(words, key)];
}

/* «В 7.2 ошибся, правильно 31%» speaks of that question, wherever it stands. */
static void follow_reference(const Guide *guide, Piece *piece, char *const *words)
{
    for (; *words && !piece->labelled; words++) {
        int lead = words_match(words, "reading.reference-leads");
        Label label;
        if (!lead || !words[lead] || !label_find_mention(words[lead], &label) ||
            !g_str_equal(label.text, words[lead]) ||
            words_match(words + lead + 1, "reading.harmless") ||
            words_match(words + lead + 1, "reading.things"))
            continue;
        int ask = guide_find_part(guide, guide_find_task(guide, label.task), label.part);
        if (ask != NONE) {
            piece->task = guide->asks[ask].task;
            piece->ask = ask;
            return;
        }
    }
}

/* An option of the task in hand is an answer, though the paper may have those words elsewhere. */
static bool is_copied(const Outliner *outliner, Printed *printed, const char *text)
{
    Printed after = *printed;
    bool is_printed = copied_is_printed(&after, text);
    if (!is_printed && !printed->reached)
        return false;
    for (int i = 0; i < outliner->guide->ask_count; i++) {
        const Ask *ask = &outliner->guide->asks[i];
        if (ask->task == outliner->position.task && reading_whole_option(ask->question, text) >= 0)
            return false;
    }
    *printed = after;
    return is_printed;
}

/* «Варпов И.» is no answer about warps. */
static bool is_signature(const char *text)
{
    return g_regex_match(REGEX("^\\p{Lu}\\p{Ll}+ (\\p{Lu}\\. ?){1,2}$"), text, 0, NULL);
}

static void add_sentence(Outliner *outliner, const char *start, const char *end, Weight weight)
{
    g_autofree char *text = g_strstrip(g_strndup(start, end - start));
    g_auto(GStrv) words = words_of(text, WORDS_DECIMALS);
    if (!*words || is_all_of(words, "reading.placeholders") ||
        words_match(words, "reading.signing-words") || outliner->copying || is_signature(text) ||
        (weight == WEIGHT_WORKING && is_copied(outliner, &outliner->printed, text)))
        return;
    if (is_all_of(words, "reading.closing-words")) {
        outliner->carried = MAX(weight, WEIGHT_CLOSING);
        outliner->awaited = true;
        return;
    }
    bool closes = words_match(words, "reading.closing-words") || g_str_has_prefix(text, "=>") ||
                  g_str_has_prefix(text, "⇒");
    Piece *piece = add_piece(outliner, g_steal_pointer(&text),
                             MAX(weight, closes ? WEIGHT_CLOSING : WEIGHT_WORKING));
    piece->corrects = words_match(words, "reading.corrections");
    follow_reference(outliner->guide, piece, words);
    if (piece->corrects && piece->ask != NONE)
        piece->weight = WEIGHT_ANSWER;
}

static void add_sentences(Outliner *outliner, const char *text, Weight weight)
{
    for (const char *end; *text; text = end) {
        end = paragraph_sentence_end(text);
        const char *cell = outliner->position.ask == NONE ? paragraph_result_cell(text, end) : NULL;
        end = cell ? cell : end;
        add_sentence(outliner, text, end, weight);
    }
}

/* A question that is copied out says what follows it, as its label does. */
static const char *skip_question(Outliner *outliner, const char *text)
{
    const Guide *guide = outliner->guide;
    Position *position = &outliner->position;
    for (int i = 0; i < guide->ask_count; i++) {
        int ask = (i + MAX(position->ask, 0)) % guide->ask_count, task = guide->asks[ask].task;
        bool in_reach = task == position->task || !outliner->outline->has_section[task];
        const char *rest = in_reach ? copied_skip_prompt(text, guide->asks[ask].question) : NULL;
        if (rest) {
            position_go_to(position, ask);
            outliner->labelled = true;
            outliner->carried = WEIGHT_WORKING;
            return rest;
        }
    }
    return text;
}

static bool skip_inline_options(Outliner *outliner, const char *text)
{
    for (int i = 0; i < outliner->guide->ask_count; i++) {
        const Ask *ask = &outliner->guide->asks[i];
        if (ask->task == outliner->position.task && copied_lists_options(text, ask->question) &&
            strchr(text, ')'))
            return outliner->outline->options_copied[i] = true;
    }
    return false;
}

static void read_text(Outliner *outliner, const char *text, Weight weight, int depth);

/* The text between one marker and the next. */
static void read_passage(Outliner *outliner, const char *text, Weight weight, int depth)
{
    text = skip_question(outliner, text);
    const char *word = NULL, *answer = label_find_answer(text, &word);
    g_autofree char *before = g_strndup(text, answer ? (gsize)(word - text) : strlen(text));
    add_sentences(outliner, before, answer ? WEIGHT_WORKING : weight);
    if (!answer)
        return;
    outliner->carried = WEIGHT_ANSWER;
    outliner->awaited = true;
    read_text(outliner, answer, WEIGHT_ANSWER, depth + 1);
}

/* A lone "1)" was an empty item after all, once "2)" comes next. */
static void drop_lone_item(Outliner *outliner, const Marker *next)
{
    GArray *pieces = outliner->outline->pieces;
    const Piece *last = pieces->len > 0 ? piece_at(outliner->outline, pieces->len - 1) : NULL;
    if (last && last->unplaced && last->task == outliner->position.task &&
        next->type == MARKER_NUMBER && next->number == 2)
        g_array_remove_index(pieces, pieces->len - 1);
}

/* Returns the weight of what follows the marker. */
static Weight follow_marker(Outliner *outliner, Marker *marker, const char *text, Weight weight)
{
    Move move = position_follow(&outliner->position, marker, outliner->awaited);
    bool unknown = marker->type == MARKER_LABEL && marker->firm && move != MOVE_PART;
    if (unknown && *marker->rest && !strchr(marker->rest, '=') && marker->separator != ',') {
        g_autofree char *label = g_strdup_printf("%d.%d", marker->number, marker->part);
        add_stray(outliner, label, marker->rest);
    }
    if (move == MOVE_STEP && marker->type == MARKER_LABEL)
        outliner->outline->has_own_steps[outliner->position.task] = true;
    if (move == MOVE_TASK)
        marker->rest = position_skip_title(&outliner->position, marker->rest);
    if (move == MOVE_NONE)
        *marker = (Marker){MARKER_NONE, .rest = text};
    if (move == MOVE_STEP || move == MOVE_PART)
        drop_lone_item(outliner, marker);
    if (move == MOVE_LONE)
        add_piece(outliner, g_strdup(text), WEIGHT_WORKING)->unplaced = true;
    if (move == MOVE_NONE || move == MOVE_STEP || move == MOVE_LONE)
        return weight;

    bool same_answer = move == MOVE_PART && weight == WEIGHT_ANSWER;
    bool states = marker->answers || (marker->type == MARKER_LABEL && marker->firm);
    outliner->labelled = move == MOVE_PART || marker->firm;
    outliner->awaited = marker->answers;
    outliner->carried = same_answer || marker->answers ? WEIGHT_ANSWER : WEIGHT_WORKING;
    return MAX(outliner->carried, states ? WEIGHT_CLOSING : WEIGHT_WORKING);
}

static void read_text(Outliner *outliner, const char *text, Weight weight, int depth)
{
    enum { MAX_DEPTH = 8 }; /* of «Ответ: ... Ответ: ...» */
    if (text && depth > MAX_DEPTH) {
        add_sentences(outliner, text, weight);
        return;
    }
    while (text && *text) {
        Marker marker = marker_scan(text);
        bool is_number = marker.type != MARKER_LABEL && marker.number;
        Marker inner = is_number ? marker_scan(marker.rest) : (Marker){MARKER_NONE};
        if (inner.type == MARKER_LABEL && inner.number == marker.number && inner.firm) {
            text = marker.rest; /* a cell with the task's number, and one with its labels */
            continue;
        }
        Weight own = follow_marker(outliner, &marker, text, weight);
        const char *parts = inline_parts_numbered(&outliner->position, &marker);
        if (parts) {
            outliner->awaited = true;
            read_text(outliner, parts, MAX(own, WEIGHT_CLOSING), depth + 1);
            return;
        }
        const char *next = marker_find_next(&marker);
        g_autofree char *passage =
            g_strndup(marker.rest, next ? (gsize)(next - marker.rest) : strlen(marker.rest));
        if (outliner->position.region != REGION_ASIDE || label_find_answer_word(passage)) {
            const char *letters = inline_parts_lettered(&outliner->position, &marker, passage);
            g_autofree char *lead = letters ? g_strndup(passage, letters - passage) : NULL;
            read_passage(outliner, lead ?: passage, own, depth);
            read_text(outliner, letters, own, depth + 1);
        }
        text = next;
    }
}

static bool is_contents_entry(const Outliner *outliner, const char *text)
{
    return g_ascii_isdigit(text[strlen(text) - 1]) &&
           (strstr(text, ".....") || strstr(text, "……") ||
            (outliner->position.region == REGION_ASIDE && strchr(text, '\t')));
}

/* An answer runs on to the next line only as a list does. */
static bool runs_on(const Outliner *outliner, const char *text, bool bulleted)
{
    Marker marker = marker_scan(text);
    if (marker.type == MARKER_LABEL && !marker.firm &&
        g_unichar_isupper(g_utf8_get_char(marker.rest)))
        return false;
    return outliner->awaited || outliner->open || bulleted || marker.type == MARKER_LETTER ||
           (marker.type == MARKER_NUMBER && outliner->position.step.part);
}

static void read_paragraph(Outliner *outliner, const char *line)
{
    const char *text = marker_skip_bullets(line);
    bool is_footer = strstr(line, outliner->code) && !label_find_next(line) &&
                     marker_scan(text).type == MARKER_NONE;
    if (is_footer || is_contents_entry(outliner, line) || skip_inline_options(outliner, text))
        return;
    if (label_is_mistyped(text) && !outliner->awaited) {
        add_piece(outliner, g_strdup(text), WEIGHT_WORKING)->lost = true;
        return;
    }
    Printed whole = outliner->printed;
    outliner->copying = !outliner->awaited && is_copied(outliner, &whole, text);
    outliner->printed = outliner->copying ? whole : outliner->printed;
    const char *after_title =
        outliner->awaited ? NULL : position_follow_title(&outliner->position, text);
    if (after_title) {
        outliner->carried = WEIGHT_WORKING;
        text = after_title;
    }
    if (outliner->carried != WEIGHT_WORKING && !runs_on(outliner, text, text > line))
        outliner->carried = WEIGHT_WORKING;
    outliner->open = strchr(";,", line[strlen(line) - 1]);
    read_text(outliner, text, outliner->carried, 0);
}

static void add_marked_options(Outliner *outliner, const OptionList *list, int ask)
{
    const Question *question = outliner->guide->asks[ask].question;
    guint32 chosen = list->ticked ? list->ticked : list->remarked;
    position_go_to(&outliner->position, ask);
    outliner->outline->options_copied[ask] = !chosen;
    outliner->labelled = true;
    if (!chosen)
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < question->options->len; i++) {
        g_autofree char *option = question_option_line(question, i);
        if (chosen >> i & 1)
            g_string_append_printf(text, "%s%s", text->len ? "; " : "", option);
    }
    add_piece(outliner, g_strdup(text->str), WEIGHT_CLOSING)->unsure = !list->ticked;
}

/* How many paragraphs are a question's options, copied out. */
static guint read_options(Outliner *outliner, const Paragraph *first, guint available)
{
    const Guide *guide = outliner->guide;
    const Position *position = &outliner->position;
    for (int i = 0; i < guide->ask_count; i++) {
        int ask = (i + MAX(position->ask, 0)) % guide->ask_count;
        OptionList list;
        if (guide->asks[ask].task == position->task &&
            copied_read_options(first, available, guide->asks[ask].question, &list)) {
            add_marked_options(outliner, &list, ask);
            return list.paragraphs;
        }
    }
    return 0;
}

/* False for no list. */
static bool add_listed(Outliner *outliner, GArray *taken)
{
    g_autoptr(GArray) answers = taken;
    if (!answers)
        return false;
    ARRAY_FOREACH (const ListedAnswer, answer, answers) {
        position_go_to(&outliner->position, answer->ask);
        outliner->place = answer->place;
        outliner->labelled = true;
        add_piece(outliner, g_strdup(answer->text), WEIGHT_CLOSING)->unplaced = !answer->is_certain;
    }
    return true;
}

/* How many paragraphs are a bare list of answers: all from the work's first number on, or a task's.
 */
static guint read_list(Outliner *outliner, const Paragraph *first, guint available)
{
    if (outliner->awaited || outliner->position.region == REGION_ASIDE ||
        first->start == MARKER_NONE)
        return 0;
    bool is_first = !outliner->numbered && outliner->position.task == NONE;
    outliner->numbered = true;
    guint count = available;
    if (is_first && add_listed(outliner, answer_list_read_work(outliner->guide, first, &count)))
        return count;

    if (first->start != MARKER_TASK || outliner->position.flat)
        return 0;
    Marker heading = marker_scan(marker_skip_bullets(first->text));
    if (heading.type != MARKER_TASK) /* Markdown's "### 3." is a plain number */
        return 0;
    count = 1;
    while (count < available && first[count].start != MARKER_TASK)
        count++;
    if (!add_listed(outliner, answer_list_read(outliner->guide, first, count)))
        return 0;
    outliner->position.heading = heading;
    return count;
}

static void add_field(Outliner *outliner, const TypedAnswer *field, const char *exported)
{
    const Guide *guide = outliner->guide;
    if (g_strcmp0(field->paper, exported) != 0 || (!*field->text && !field->doubt))
        return;
    Label label = {0};
    label_scan(field->label, &label);
    int task = exported ? 0 : guide_find_task(guide, label.task);
    int ask = guide_find_part(guide, task, label.part);
    outliner->place = field->place;
    if (ask == NONE && (label.part || (label.task && task == NONE))) {
        add_stray(outliner, field->label, field->text);
        return;
    }
    if (task != NONE)
        outliner->outline->has_section[task] = true;
    if (task != NONE &&
        outliner->position.task != NONE) { /* what follows is not under the last label */
        position_go_to(&outliner->position, guide->sections[task].first);
        outliner->position.ask = NONE;
        outliner->carried = WEIGHT_WORKING;
        outliner->labelled = outliner->awaited = false;
    }
    Piece piece = {g_strdup(field->text),    field->place,        field, task, ask, WEIGHT_ANSWER,
                   .labelled = task != NONE, .lost = task == NONE};
    g_array_append_val(outliner->outline->pieces, piece);
}

/* What stands last under a task or a label concludes it, the more surely the shorter it is. */
static void mark_endings(Outline *outline)
{
    enum { MAX_TERSE_WORDS = 5 };
    bool last = true, terse = true;
    for (guint i = outline->pieces->len; i-- > 0;) {
        Piece *piece = piece_at(outline, i);
        const Piece *next = i + 1 < outline->pieces->len ? piece + 1 : NULL;
        if (next && (next->task != piece->task || next->ask != piece->ask))
            last = terse = next->task != piece->task || piece->ask != NONE;
        piece->first = i == 0 || piece[-1].task != piece->task || piece[-1].ask != piece->ask;
        piece->last = last;
        last = last && !strpbrk(piece->text, "0123456789") && piece->weight == WEIGHT_WORKING;
        if (!terse || piece->weight > WEIGHT_WORKING) {
            terse = false;
            continue;
        }
        g_auto(GStrv) words = words_of(piece->text, WORDS_DECIMALS);
        terse = g_strv_length(words) <= MAX_TERSE_WORDS && !strchr(piece->text, '=');
        if (terse && (piece->task != NONE))
            piece->weight = WEIGHT_CLOSING;
    }
}

static Outline *outline_empty(const Guide *guide)
{
    Outline *outline = g_new(Outline, 1);
    *outline = (Outline){ARRAY_NEW(Piece, piece_clear), ARRAY_NEW(Stray, stray_clear),
                         g_new0(bool, guide->section_count), g_new0(bool, guide->section_count),
                         g_new0(bool, guide->ask_count)};
    return outline;
}

static void read_all(Outliner *outliner, const Submission *submission, const GArray *paragraphs,
                     const char *exported, bool flat)
{
    outliner->outline = outline_empty(outliner->guide);
    outliner->position = position_start(outliner->guide, outliner->outline->has_section, flat);
    const TypedAnswer *fields = (const TypedAnswer *)submission->answers->data;
    guint field = 0;
    for (guint i = 0; i < paragraphs->len && !exported;) {
        const Paragraph *paragraph = &g_array_index(paragraphs, Paragraph, i);
        for (; field < submission->answers->len && fields[field].line <= paragraph->line; field++)
            add_field(outliner, &fields[field], exported);
        outliner->place = paragraph->place;
        guint left = paragraphs->len - i, taken = read_options(outliner, paragraph, left);
        if (taken == 0 && submission->answers->len == 0)
            taken = read_list(outliner, paragraph, left);
        if (taken == 0)
            read_paragraph(outliner, paragraph->text);
        i += MAX(taken, 1);
    }
    for (; field < submission->answers->len; field++)
        add_field(outliner, &fields[field], exported);
}

Outline *outline_new(const Submission *submission, const Paper *paper, const Guide *guide,
                     const char *exported)
{
    g_autoptr(GArray) paragraphs = paragraphs_of(submission);
    Printed printed = paragraphs->len > 0 ? copied_gather(paper) : (Printed){0};
    const Outliner start = {.guide = guide, .printed = printed, .code = paper->code};
    Outliner outliner = start;
    read_all(&outliner, submission, paragraphs, exported, false);
    if (position_seems_flat(&outliner.position)) {
        outline_free(outliner.outline);
        outliner = start;
        read_all(&outliner, submission, paragraphs, exported, true);
    }
    g_free(printed.signs);
    mark_endings(outliner.outline);
    ARRAY_FOREACH (Piece, piece, outliner.outline->pieces) {
        piece->sentence = sentence_new(piece->text);
        piece->amounts = amounts_of(piece->sentence);
    }
    return outliner.outline;
}

void outline_free(Outline *outline)
{
    if (!outline)
        return;
    g_array_unref(outline->pieces);
    g_array_unref(outline->strays);
    g_free(outline->has_section);
    g_free(outline->has_own_steps);
    g_free(outline->options_copied);
    g_free(outline);
}
