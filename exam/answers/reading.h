/* What the answer types share.
 *
 * They all read by one rule: every word must be known, as a number, a name of an option, a unit or
 * a word that changes nothing. So «не регистры» and "2 тыс." go to a person and are never misread.
 */
#pragma once

#include "exam/answers/question.h"
#include "exam/words.h"

/* Sets the reason and is false: `return UNREADABLE(why, "answer.no-number");` */
#define UNREADABLE(why, key, ...) (*(why) = MESSAGE(key, ##__VA_ARGS__), false)

/* words_fold(), and without the stars of Markdown's emphasis: "**4**" is "4". */
char *reading_fold(const char *text);

/* The text's words. NULL, with a reason, when it hesitates between answers or denies one. */
GStrv reading_words(const Question *question, const char *text, WordsNumbers numbers,
                    Message **why);

/* As "x=3 y=2" does. */
bool reading_names_axes(const char *folded);

/* A word that words_is_number(), to 15 significant digits, with how many decimals it has. */
bool reading_number(const char *word, Value *value, Message **why);

/* How many of the first `words` change nothing, or are one of the units in the entry `units`. */
int reading_filler(char *const *words, const char *units);

/* The same, but a question that has a unit of its own takes no other. */
int reading_unit(const Question *question, char *const *words, const char *units);

/* How many of the first `words` name an option, which is then `index`; the longest name wins. */
int reading_option(const Question *question, char *const *words, guint *index);

/* The end of the option's text, in any language, if `folded` starts with it; else NULL. Spacing,
 * underscores and a final stop or semicolon do not matter. */
const char *reading_skip_option(const Option *option, const char *folded);

/* The index of the option whose text, in that sense, is all of `text`; or -1. */
int reading_whole_option(const Question *question, const char *text);

/* A bit for each option that is printed exactly as `text` is. It tells apart options that differ
 * only in what is otherwise ignored, such as `__shared__` and `shared`. */
guint32 reading_verbatim(const Question *question, const char *text);

gint64 reading_power_of_ten(int exponent);

/* The zeros after the decimal mark, before the first digit that counts: 2 for 0.004. */
int reading_leading_zeros(double number);
