#include "grader/reading/list_mark.h"

#include "base/regex.h"
#include "grader/reading/marker.h"

ListMark list_mark_scan(const char *text)
{
    Marker marker = marker_scan(text);
    if (marker.type == MARKER_LETTER)
        return (ListMark){LIST_LETTER, .part = marker.part, .rest = marker.rest};
    /* «3 а)» is a plain number here, since the next task may be just "4". */
    if (marker.type == MARKER_TASK && !(g_ascii_isdigit(*text) && marker.separator == ' '))
        return (ListMark){LIST_HEADING, marker.number, .rest = marker.rest};

    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(REGEX("^([1-9][0-9]?)(?:\\.([1-9]))?(?:\\)|[.:]?(?=[ \\t]|$))"), text, 0,
                       &match))
        return (ListMark){0};
    int end;
    g_match_info_fetch_pos(match, 0, NULL, &end);
    int part = (int)regex_number(match, 2),
        sign = g_ascii_isdigit(text[end - 1]) ? ' ' : text[end - 1];
    return (ListMark){part ? LIST_LABEL : sign, (int)regex_number(match, 1), part,
                      text + end + strspn(text + end, " \t")};
}

bool list_mark_is_number(const ListMark *mark)
{
    return mark->style && !g_ascii_isalpha(mark->style);
}

bool list_mark_may_be_inline(const ListMark *mark)
{
    return mark->style != ' ' && mark->style != '.';
}
