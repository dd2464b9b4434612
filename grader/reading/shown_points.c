#include "grader/reading/shown_points.h"

#include "base/regex.h"
#include "exam/answers/reading.h"

char *shown_points_drop(const char *text)
{
    if (!strstr(text, "балл") && !strstr(text, "point") && !strchr(text, '%'))
        return g_strdup(text);
    return g_regex_replace_literal(
        REGEX("\\([\\d.,]+\\s+(балл|point)\\w*\\)|"
              "(Всего|In all)\\s+[\\d.,]+\\s+(балл|point)\\w*\\.\\s+\\w+:|"
              "[«“][^«»“”]+[»”]\\s+(от|from)\\s+[\\d.,]+%[.,]?"),
        text, -1, 0, "", 0, NULL);
}
