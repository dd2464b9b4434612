/* Lines that may be a student's name, though no title says so. Only the class list can tell, so a
 * reader keeps them and grader/match.h weighs them. */
#pragma once

#include "grader/submission.h"

/* How many words the text has, if it is nothing but a few with capitals, perhaps numbered or with a
 * stop at the end: «2. Иванов И. И.». Else 0. */
int mention_count_words(const char *text);

/* Adds the line to the submission's mentions if a name could stand in it. Takes `place`. */
void mention_note(Submission *submission, const char *line, Message *place, bool signs);

/* Says that answers go on below all that has been noted, so none of it signs the work. */
void mention_unsign(Submission *submission);
