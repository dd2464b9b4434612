#include "grader/quote.h"

char *quote_excerpt(const char *text)
{
    enum { MAX_CHARACTERS = 80 };
    g_autofree char *line = quote_line(text);
    if (g_utf8_strlen(line, -1) <= MAX_CHARACTERS)
        return g_steal_pointer(&line);
    *g_utf8_offset_to_pointer(line, MAX_CHARACTERS) = '\0';
    return g_strconcat(line, "…", NULL);
}

char *quote_student(const Student *student)
{
    const char *mark = *student->id ? student->id : student->email;
    g_autofree char *text = *student->group || *mark
                                ? g_strdup_printf("%s (%s%s%s)", student->name, student->group,
                                                  *student->group && *mark ? ", " : "", mark)
                                : g_strdup(student->name);
    return quote_line(text);
}

void quote_append(Message **list, const char *joint, Message *taken)
{
    g_autoptr(Message) first = *list;
    g_autoptr(Message) last = taken;
    *list = first ? MESSAGE(joint, ARG("first", first), ARG("last", last)) : g_steal_pointer(&last);
}
