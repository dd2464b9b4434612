#include "grader/reports/grade_words.h"

char *grade_in_words(const GradeStep *grade, const Wording *wording)
{
    g_auto(GStrv) lines = g_strsplit(wording_phrase(wording, "sheet.grades"), "\n", -1);
    for (char **line = lines; *line; line++) {
        char *words = *line;
        if (g_str_equal(g_strstrip(strsep(&words, "=")), grade->name) && words)
            return g_strdup(g_strstrip(words));
    }
    return g_strdup(grade->name);
}
