#include "grader/reading/prose.h"

#include "exam/words.h"
#include "grader/reading/cell.h"
#include "grader/reading/label.h"
#include "grader/reading/mention.h"

enum { MAX_HEADING_BYTES = 2000, MAX_QUOTED_CHARACTERS = 200, MAX_LABELS_IN_LINE = 8 };

typedef struct {
    Label label; /* its task is 0 when no passage is open */
    const Row *row;
    char *first; /* what follows the label */
    guint start; /* how many answers there were before it */
    const Row *last_row;
    char *last; /* line of working */
    int lines;  /* of working */
    bool answered, expects_answer;
} Passage;

struct Prose {
    const Book *book;
    const Sheet *sheet;
    const Row *row;
    GPtrArray *submissions;

    Submission *submission;
    const Sheet *first_sheet, *answer_sheet;
    const Row *first_row;
    Signature signature;
    GString *heading;
    int mentioned_variant; /* in the heading; or 0 */
    Passage passage;
    bool labelled, split;
    bool lecturer_announced; /* by the last line */
};

Prose *prose_new(const Book *book, GPtrArray *submissions)
{
    Prose *prose = g_new(Prose, 1);
    *prose = (Prose){book, .submissions = submissions, .submission = submission_new(),
                     .heading = g_string_new(NULL)};
    return prose;
}

static void add_answer(Prose *prose, const char *label, const Row *row, const char *text,
                       Standing standing)
{
    g_autofree char *kept =
        standing == STANDING_NEARBY
            ? g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MAX_QUOTED_CHARACTERS))
            : g_strdup(text);
    char *end = kept + strlen(kept);
    while (end > kept && strchr(" \t,;_*|", end[-1]))
        *--end = '\0';
    Cell cell = {CELL_TEXT, kept + strspn(kept, " _")};
    TypedAnswer *answer = cell_add_answer(prose->submission, label, &cell);
    answer->place = cell_place(prose->book, prose->sheet, row);
    answer->standing = standing;
}

static void close_passage(Prose *prose)
{
    Passage *passage = &prose->passage;
    const char *label = passage->label.text;
    if (passage->label.task) {
        bool bare = !*passage->first, asks = g_str_has_suffix(g_strchomp(passage->first), "?");
        bool stated = passage->label.firm && !passage->answered &&
                      (passage->label.part || strpbrk(passage->first, "0123456789"));
        if (!bare || (passage->lines == 0 && !passage->answered && passage->label.part))
            add_answer(prose, label, passage->row, passage->first,
                       stated ? STANDING_STATED : STANDING_POSSIBLE);
        if (passage->last && !passage->answered)
            add_answer(prose, label, passage->last_row, passage->last,
                       (bare || asks) && passage->lines == 1 ? STANDING_POSSIBLE : STANDING_NEARBY);
    }
    g_free(passage->first);
    g_free(passage->last);
    *passage = (Passage){0};
}

static bool has_begun(const Prose *prose)
{
    return prose->labelled || submission_has_answers(prose->submission);
}

void prose_move_to(Prose *prose, const Sheet *sheet, const Row *row)
{
    if (sheet != prose->sheet)
        close_passage(prose);
    prose->sheet = sheet;
    prose->row = row;
    if (!prose->first_row) {
        prose->first_sheet = sheet;
        prose->first_row = row;
    }
}

/* What was noted above an answer is no signature. And each sheet may be another student's. */
static void expect_answer(Prose *prose)
{
    Submission *submission = prose->submission;
    mention_put_between(submission);
    prose->lecturer_announced = false;
    if (prose->answer_sheet && prose->answer_sheet != prose->sheet) {
        mention_note(submission, prose->answer_sheet->name, MESSAGE("submission.sheet-name"),
                     MENTION_BETWEEN);
        mention_note(submission, prose->sheet->name, MESSAGE("submission.sheet-name"),
                     MENTION_BETWEEN);
    }
    prose->answer_sheet = prose->sheet;
}

Submission *prose_submission(Prose *prose)
{
    close_passage(prose);
    expect_answer(prose);
    return prose->submission;
}

static void close_submission(Prose *prose)
{
    close_passage(prose);
    Submission *submission = prose->submission;
    Cell cells[COLUMN_COUNT];
    Columns columns;
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        const char *text = prose->signature.text[column];
        cells[column] = (Cell){CELL_TEXT, text ? text : ""};
        columns.index[column] = column;
    }
    cell_sign(submission, &columns, &(Row){.count = COLUMN_COUNT, .cells = cells});
    if (!submission->variant)
        submission->variant = prose->mentioned_variant;
    prose->mentioned_variant = 0;
    if (prose->heading->len > 0)
        submission->heading = g_strdup(prose->heading->str);
    if (prose->split)
        submission->place = cell_place(prose->book, prose->first_sheet, prose->first_row);
    g_ptr_array_add(prose->submissions, g_steal_pointer(&prose->submission));
    signature_clear(&prose->signature);
    g_string_truncate(prose->heading, 0);
}

/* A name there must agree with the text's own, since a friend's file may have been reused. A code
 * counts only if it is somebody's: «Шифр 09.03.04» is the course's. */
static void read_margins(Prose *prose)
{
    static const Column codes[] = {COLUMN_ID, COLUMN_EMAIL};
    g_auto(GStrv) lines = g_strsplit(prose->book->margins, "\n", -1);
    bool announced = false;
    for (char **line = lines; *line; line++) {
        if (!**line || mention_is_lecturers(*line, &announced))
            continue;
        mention_note(prose->submission, *line, MESSAGE("submission.margin"), MENTION_SIGNATURE);
        g_auto(Signature) signature = {0};
        signature_from_line(*line, &signature);
        for (size_t i = 0; i < G_N_ELEMENTS(codes); i++)
            if (signature.text[codes[i]])
                mention_note(prose->submission, signature.text[codes[i]],
                             MESSAGE("submission.margin"), MENTION_SIGNATURE);
        Signature rest = {{[COLUMN_GROUP] = signature.text[COLUMN_GROUP],
                           [COLUMN_VARIANT] = signature.text[COLUMN_VARIANT]}};
        signature_complete(&prose->signature, &rest);
    }
}

void prose_finish(Prose *prose)
{
    if (!prose->split)
        read_margins(prose);
    close_submission(prose);
    g_string_free(prose->heading, TRUE);
    g_free(prose);
}

void prose_add_signature(Prose *prose, const Signature *signature)
{
    Signature *own = &prose->signature;
    if (has_begun(prose) && signature_is_anothers(own, signature)) {
        prose->split = true;
        close_submission(prose);
        prose->submission = submission_new();
        prose->labelled = false;
        prose->first_sheet = prose->sheet;
        prose->first_row = prose->row;
        prose->answer_sheet = NULL;
    }
    close_passage(prose);
    /* Above the answers a second name means that the first one had none, or was a sample. */
    if (!has_begun(prose) && signature_differs(own, signature, COLUMN_FULL_NAME))
        signature_clear(own);
    /* Below them, a first name may be a second student's. */
    if (has_begun(prose) && !signature_has_name(own) && signature_has_name(signature))
        mention_note_heading(prose->submission, prose->heading->str);
    signature_complete(own, signature);
}

static void answer_passage(Prose *prose, const char *text)
{
    Passage *passage = &prose->passage;
    /* What led up to this answer is not an answer to something else. */
    GArray *answers = prose->submission->answers;
    for (guint i = answers->len; !passage->answered && i-- > passage->start;)
        if (!*g_array_index(answers, TypedAnswer, i).label)
            g_array_remove_index(answers, i);
    expect_answer(prose);
    passage->answered = true;
    passage->expects_answer = !*text;
    if (*text)
        add_answer(prose, passage->label.text, prose->row, text, STANDING_STATED);
}

static void open_passages(Prose *prose, Label label)
{
    expect_answer(prose);
    for (;;) {
        const char *next = label_find_next(label.rest);
        close_passage(prose);
        char *first = next ? g_strndup(label.rest, next - label.rest) : g_strdup(label.rest);
        prose->passage = (Passage){label, prose->row, first, prose->submission->answers->len};
        prose->labelled |= label.part > 0;

        const char *answer = label_find_answer_word(first);
        if (answer) {
            answer_passage(prose, answer);
            *first = '\0';
        }
        if (!next)
            return;
        label_scan(next, &label);
    }
}

static void add_heading(Prose *prose, const char *line)
{
    if (prose->heading->len + strlen(line) > MAX_HEADING_BYTES)
        return;
    if (!mention_is_lecturers(line, &prose->lecturer_announced))
        g_string_append_printf(prose->heading, "%s\n", line);
    if (prose->mentioned_variant)
        return;
    g_autofree char *folded = words_fold(line);
    g_auto(GStrv) words = words_split(folded, WORDS_WHOLE_NUMBERS);
    prose->mentioned_variant = signature_find_variant(words);
}

/* A ticked option is no answer, but neither is the blank below it a plain blank. */
static void note_tick(Prose *prose, const char *line)
{
    static const char *const ticks[] = {"✓",   "✔",   "☑",   "☒",   "✅",  "[x]",
                                        "[X]", "[х]", "[+]", "(+)", "<-", "←"};
    bool ticked = g_str_has_suffix(line, " +");
    for (size_t i = 0; i < G_N_ELEMENTS(ticks); i++)
        ticked = ticked || strstr(line, ticks[i]);
    if (!ticked || !prose->passage.label.task || prose->submission->unread)
        return;
    g_autoptr(Message) place = cell_place(prose->book, prose->sheet, prose->row);
    prose->submission->unread = MESSAGE("submission.ticked", ARG("place", place));
}

static void note_name(Prose *prose, const char *line)
{
    if (has_begun(prose) && !mention_is_lecturers(line, &prose->lecturer_announced))
        mention_note(prose->submission, line, cell_place(prose->book, prose->sheet, prose->row),
                     mention_name_length(line) > 1 ? MENTION_SIGNATURE : MENTION_BELOW);
}

static void add_working(Prose *prose, const char *line)
{
    note_tick(prose, line);
    note_name(prose, line);
    Label mention = {.rest = line};
    for (int i = 0; i < MAX_LABELS_IN_LINE && label_find_mention(mention.rest, &mention); i++)
        add_answer(prose, mention.text, prose->row, line, STANDING_NEARBY);

    /* A sum with no title of its own is a step towards the answer above it. */
    if (strchr(line, ':') || !strchr(line, '=') || !strpbrk(line, "/*+"))
        submission_add_loose(prose->submission, line,
                             cell_place(prose->book, prose->sheet, prose->row),
                             label_is_mistyped(line) ? STANDING_POSSIBLE : STANDING_NEARBY);

    Passage *passage = &prose->passage;
    if (passage->label.task) {
        g_free(passage->last);
        passage->last = g_strdup(line);
        passage->last_row = prose->row;
        passage->lines++;
    } else if (!has_begun(prose)) {
        add_heading(prose, line);
    }
}

/* On the line under «1.1:», 37.5 is the answer, and 1.2 is the next label. */
static bool is_awaited_number(const Passage *passage, const Label *label)
{
    enum { MAX_TASKS_SKIPPED = 2 };
    const Label *open = &passage->label;
    if (!open->task || label->firm || label->worded)
        return false;
    bool follows = label->task == open->task
                       ? label->part == open->part + 1 || !open->part
                       : label->part == 1 && label->task > open->task &&
                             label->task <= open->task + 1 + MAX_TASKS_SKIPPED;
    return !follows && (passage->expects_answer || (!*passage->first && !*label->rest));
}

/* Among the answers, "id = threadIdx.x" is working. */
static bool read_signature(Prose *prose, const char *line)
{
    g_auto(Signature) signature = {0};
    if ((has_begun(prose) && strchr(line, '=')) || !signature_from_line(line, &signature))
        return false;
    if (!has_begun(prose) && signature.text[COLUMN_VARIANT])
        add_heading(prose, line); /* the paper's code stands beside its variant */
    prose_add_signature(prose, &signature);
    if (!signature_has_name(&signature))
        note_name(prose, line);
    return true;
}

void prose_add_line(Prose *prose, const char *line)
{
    Passage *passage = &prose->passage;
    line += strspn(line, " \t");
    Label label;
    bool labelled = label_scan(line, &label) && !is_awaited_number(passage, &label);
    if (labelled && (label.part || label.worded)) {
        open_passages(prose, label);
        return;
    }
    if (!*line || read_signature(prose, line))
        return;

    const char *answer = passage->label.task ? label_find_answer_word(line) : NULL;
    if (answer || passage->expects_answer) {
        answer_passage(prose, answer ? answer : line);
        return;
    }
    /* "2) 8" may answer task 2, and may be the second step of some working. */
    if (labelled && (label.firm || line[strlen(label.text)] == '.'))
        add_answer(prose, label.text, prose->row, label.rest, STANDING_NEARBY);
    add_working(prose, line);
}
