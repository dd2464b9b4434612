/* A line is judged by its own words, and against what is usual for the lines that are plainly
 * students. Only what could be a student's line is doubted, so this list gives one warning:
 *
 *     Факультет информатики          other: has a title word
 *     1. Варпов Иван Нитевич         student
 *     2. Староста Иван Петрович      student: numbered like the rest
 *     Блокова                        doubtful: not a full name, but stands among the students
 *     Декан ______ Образцов О. О.    other */
#include "exam/students/roster/row_kind.h"

#include "exam/students/name_shape.h"

typedef struct {
    const RosterLine *lines;
    int count;
    bool has_header;

    /* Of the lines that are plainly students. */
    int first, last, first_numbered; /* -1 when there are none */
    bool has_numbers, has_more_than_names, has_patronymics;
} RosterSurvey;

/* «Образцов О. О.» under «Декан факультета». */
static bool ends_signature(const RosterSurvey *list, int index)
{
    const RosterLine *line = &list->lines[index];
    if (index == 0 || !line->is_bare || !strchr(line->student->name, '.'))
        return false;
    g_autofree char *above = roster_row_text(line[-1].source);
    return line[-1].is_title && !strchr(above, '.') && roster_text_has(above, "roster.signers");
}

static bool is_plain_student(const RosterSurvey *list, int index)
{
    return index >= 0 && index < list->count && !list->lines[index].is_title &&
           list->lines[index].shape == SHAPE_NAME && !ends_signature(list, index);
}

static void survey(RosterSurvey *list)
{
    int count = 0, numbered = 0, bare = 0, patronymics = 0;
    list->first = list->last = list->first_numbered = -1;
    for (int i = 0; i < list->count; i++) {
        if (!is_plain_student(list, i))
            continue;
        list->first = count++ ? list->first : i;
        list->last = i;
        if (list->lines[i].is_numbered && numbered++ == 0)
            list->first_numbered = i;
        bare += list->lines[i].is_bare;
        patronymics += list->lines[i].has_patronymic;
    }
    list->has_numbers = 2 * numbered > count;
    list->has_more_than_names = 2 * bare < count;
    list->has_patronymics = 2 * patronymics > count;
}

static bool is_outside(const RosterSurvey *list, int index)
{
    return index < list->first || index > list->last;
}

static bool stands_out(const RosterSurvey *list, const RosterLine *line)
{
    return line->is_bare && list->has_more_than_names;
}

static bool names_a_student(const RosterSurvey *list, const char *text)
{
    for (int i = MAX(list->first, 0); i <= list->last; i++)
        if (strstr(text, list->lines[i].student->name) && is_plain_student(list, i))
            return true;
    return false;
}

/* Whether a line that is not enrolled has a full name that is neither a signature's nor in the
 * list, as «Староста: Варпов Иван Нитевич» may. */
static bool hides_full_name(const RosterSurvey *list, const RosterLine *line)
{
    g_autofree char *text = roster_row_text(line->source);
    return name_has_patronymic(text) && !roster_text_has(text, "roster.signers") &&
           !names_a_student(list, text);
}

/* A title word may be a surname: «Староста Иван Петрович», «Курс Анна», «Декан И. П.». */
static RosterVerdict judge_title(const RosterSurvey *list, int index)
{
    const RosterLine *line = &list->lines[index];
    const char *name = line->student->name, *given = strchr(name, ' ');
    g_autofree char *text = roster_row_text(line->source);
    bool may_be_name = line->shape == SHAPE_NAME && !stands_out(list, line) &&
                       !roster_text_is_title(given) && !strstr(text, "___") &&
                       roster_text_is_title(name);
    if (may_be_name && name_is_surname_and_initials(name))
        return VERDICT_DOUBTFUL_STUDENT;
    may_be_name = may_be_name && !strchr(name, '.');
    int words = roster_text_count_words(name);
    if (may_be_name && words == 3 && name_has_patronymic(given))
        return roster_text_has(name, "roster.signers") && line->is_bare && is_outside(list, index)
                   ? VERDICT_DOUBTFUL_STUDENT
                   : VERDICT_STUDENT;
    if (may_be_name && words == 2 && !list->has_patronymics && list->first >= 0)
        return VERDICT_DOUBTFUL_OTHER;
    bool is_among_students = is_plain_student(list, index - 1) && is_plain_student(list, index + 1);
    return (may_be_name && is_among_students) || hides_full_name(list, line)
               ? VERDICT_DOUBTFUL_OTHER
               : VERDICT_OTHER;
}

static RosterVerdict judge_name(const RosterSurvey *list, int index)
{
    const RosterLine *line = &list->lines[index];
    bool is_above_numbers = line->is_bare && !line->header && index < list->first_numbered;
    if (is_above_numbers && list->has_numbers && list->has_patronymics && !line->has_patronymic &&
        !strchr(line->student->name, '.'))
        return VERDICT_OTHER; /* a heading in capitals has a name's shape */
    bool at_edge = index == list->first || index == list->last;
    bool may_be_title =
        stands_out(list, line) || (line->is_bare && at_edge && list->has_patronymics);
    return may_be_title && !line->has_patronymic ? VERDICT_DOUBTFUL_STUDENT : VERDICT_STUDENT;
}

/* One word, a sentence, or a name with a slip in it. */
static RosterVerdict judge_odd(const RosterSurvey *list, int index, bool follows_doubt)
{
    const RosterLine *line = &list->lines[index];
    const char *name = line->student->name;
    /* With a patronymic it is probably a mistyped name: enrol the student, and warn. */
    if (line->has_patronymic)
        return VERDICT_DOUBTFUL_STUDENT;
    int words = roster_text_count_words(name);
    bool reads_as_title = line->shape == SHAPE_PROSE || words == 1 || *name == '(';
    bool is_loose = is_outside(list, index) && !list->has_header &&
                    (line->is_bare || !list->has_more_than_names);
    bool is_total =
        is_outside(list, index) && list->has_numbers && !line->is_numbered && !line->is_identified;
    if (!reads_as_title || !(stands_out(list, line) || is_loose || is_total))
        return VERDICT_DOUBTFUL_STUDENT;

    bool is_among_students =
        follows_doubt || is_plain_student(list, index - 1) ||
        (is_plain_student(list, index + 1) && !(list->has_more_than_names && index < list->first));
    g_autofree char *text = roster_row_text(line->source);
    bool is_short = words <= 3 && g_unichar_isalpha(g_utf8_get_char(name)) &&
                    !strpbrk(list->has_more_than_names ? name : text, ":0123456789");
    return is_among_students && is_short ? VERDICT_DOUBTFUL_OTHER : VERDICT_OTHER;
}

/* The name may have been typed in another column. */
static RosterVerdict judge_nameless(const RosterSurvey *list, int index)
{
    const RosterLine *line = &list->lines[index];
    g_autofree char *text = roster_row_text(line->source);
    bool is_among_students = is_plain_student(list, index - 1) || !is_outside(list, index);
    bool has_name = name_shape_of_cell(roster_text_skip_number(text)) == SHAPE_NAME;
    return (is_among_students && has_name) || hides_full_name(list, line) ? VERDICT_DOUBTFUL_OTHER
                                                                          : VERDICT_OTHER;
}

RosterVerdict *roster_judge(const GArray *lines, bool has_header)
{
    RosterSurvey list = {.lines = (const RosterLine *)lines->data,
                         .count = (int)lines->len,
                         .has_header = has_header};
    survey(&list);
    RosterVerdict *verdicts = g_new(RosterVerdict, lines->len + 1);
    for (int i = 0; i < list.count; i++) {
        const RosterLine *line = &list.lines[i];
        if (ends_signature(&list, i))
            verdicts[i] = VERDICT_OTHER;
        else if (line->is_title)
            verdicts[i] = judge_title(&list, i);
        else if (line->shape == SHAPE_NO_LETTERS)
            verdicts[i] = judge_nameless(&list, i);
        else if (line->shape == SHAPE_NAME)
            verdicts[i] = judge_name(&list, i);
        else
            verdicts[i] = judge_odd(&list, i, i > 0 && verdicts[i - 1] == VERDICT_DOUBTFUL_OTHER);
    }
    return verdicts;
}
