/* What a student has copied from the paper, and so does not say for themselves.
 * Only letters and digits are compared: copying changes spaces, dashes and the ends of lines. */
#pragma once

#include "grader/reading/guide.h"

/* The paper's instructions and statements, in the form that copied_is_printed() searches. */
char *copied_gather(const Paper *paper);

bool copied_is_printed(const char *gathered, const char *sentence);

/* What follows `printed` in a text that starts with it; else NULL. */
const char *copied_skip(const char *text, const char *printed);

/* Whether one line has all the options of a question, in order. */
bool copied_lists_options(const char *line, const Question *question);

typedef enum {
    OPTION_ABSENT,
    OPTION_PLAIN,
    OPTION_REMARKED, /* something is written after it */
    OPTION_TICKED,
} OptionLine;

/* How a line of a copied list gives one option. */
OptionLine copied_option_line(const char *line, const Question *question, guint index);

/* What follows the question, if the text starts with it, in full or up to its first comma. */
const char *copied_skip_prompt(const char *text, const Question *question);
