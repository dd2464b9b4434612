#include "exam/students/roster/leaving.h"

#include "exam/words.h"

/* Whether the words start with the group's name, as after «переведён в». */
static bool names_group(char *const *words, const char *group)
{
    g_auto(GStrv) parts = words_of(group, WORDS_WHOLE_NUMBERS);
    words += words_match(words, "roster.group-words");
    for (char **part = parts; *part; part++, words++)
        if (g_strcmp0(*part, *words) != 0)
            return false;
    return *parts != NULL;
}

/* A remark may tell a history, «отчислен в 2024, восстановлен в 2025»: the last event holds. */
static bool says_left(const char *text, const char *group)
{
    g_auto(GStrv) words = words_of(text, WORDS_WHOLE_NUMBERS);
    bool has_left = roster_text_is_just(text, "roster.left-marks");
    for (char **at = words; *at;) {
        int denial = words_match(at, "roster.left-denials");
        int leaves = words_match(at + denial, "roster.left-words");
        int stays = words_match(at, "roster.stay-words");
        if (leaves > 0 || stays > 0)
            has_left = !stays && !denial && !names_group(at + leaves, group);
        at += MAX(MAX(stays, leaves ? denial + leaves : 0), 1);
    }
    return has_left;
}

/* Under the title «Отчислен», a date or a plus says it all. */
static bool is_ticked(const Cell *title, const Cell *cell)
{
    g_auto(GStrv) words = words_of(cell->text, WORDS_WHOLE_NUMBERS);
    return *words && !roster_text_is_just(cell->text, "roster.unticked") &&
           (roster_text_is_just(title->text, "roster.left-words") ||
            roster_text_is_just(title->text, "roster.left-titles"));
}

static bool is_among(const RosterLine *line, int index, Column first, Column last)
{
    for (Column column = first; column <= last; column++)
        if (line->columns.index[column] == index)
            return true;
    return false;
}

char *roster_leaving_remark(const RosterLine *line, const char *group)
{
    if (line->note && says_left(line->note, group))
        return g_strdup(line->note);
    for (int i = 0; i < line->row.count; i++) {
        const Cell *cell = &line->row.cells[i];
        if (!*cell->text || is_among(line, i, COLUMN_FULL_NAME, COLUMN_PATRONYMIC) ||
            strchr(cell->text, '@'))
            continue;
        if (words_has_letter(cell->text) && says_left(cell->text, group))
            return g_strdup(cell->text);
        if (line->header && !is_among(line, i, COLUMN_GROUP, COLUMN_COUNT - 1) &&
            is_ticked(row_cell(line->header, i), cell))
            return g_strconcat(row_cell(line->header, i)->text, ": ", cell->text, NULL);
    }
    return NULL;
}

char *roster_leaving_struck(const RosterLine *line, bool is_student, bool *whole)
{
    const Row *source = line->source;
    bool is_split = line->row.cells != source->cells;
    g_autoptr(GString) struck = g_string_new(NULL);
    *whole = !is_student || line->shape != SHAPE_NAME;
    for (int i = 0; i < source->count; i++) {
        const Cell *cell = &source->cells[i];
        bool in_name = is_split || is_among(line, i, COLUMN_FULL_NAME, COLUMN_PATRONYMIC);
        if (!cell->struck || !words_has_letter(cell->struck) || (is_student && !in_name))
            continue;
        g_string_append_printf(struck, "%s%s", struck->len ? " " : "", cell->struck);
        *whole |= !is_split && !*cell->text && i != line->columns.index[COLUMN_PATRONYMIC];
    }
    return struck->len ? g_strdup(struck->str) : NULL;
}

bool roster_leaving_is_heading(const char *text)
{
    enum { MOST_WORDS = 5 };
    return roster_text_has(text, "roster.left-headings") && roster_text_count_digits(text) == 0 &&
           roster_text_count_words(text) <= MOST_WORDS;
}
