/* How the works of one student stand to each other, and which of them make one work.
 *
 * A work is given by its Scoring. A join is an array of those, its parts, which it borrows. Where
 * two parts answer the same question, the one that stands later in the array counts. */
#pragma once

#include "grader/marking/scoring.h"

bool join_answers_any(const Scoring *work);

/* Whether all that it has is doubts about several tasks, as a bare «Ответ: 8» gives. */
bool join_is_vague(const Scoring *work);

/* Whether they answer the very same questions. */
bool join_answer_the_same(const Scoring *a, const Scoring *b);

/* Whether they answer one task, or are both whole: two forms of the site, two tries at a quiz. */
bool join_are_rivals(const Scoring *a, const Scoring *b);

/* Whether they are rivals and the later is whole, so that neither can fill the other's blanks. */
bool join_is_barred(const Scoring *a, const Scoring *b);

/* Whether `work` answers a question that all the parts leave blank. */
bool join_is_filled_by(const GPtrArray *parts, const Scoring *work);

/* Whether `work` could be joined to the parts: it is not barred, and it answers other questions
 * than they do, or fewer. With the very same questions it is only another try. */
bool join_may_take(const GPtrArray *parts, const Scoring *work);

/* `leader` with each of `works`, taken in their order, that has no rival among those taken. */
GPtrArray *join_gather(const Scoring *leader, const GPtrArray *works);

/* `parts` with each of `works` that fills a blank of theirs, in the order of handing in. */
GPtrArray *join_complete(const GPtrArray *parts, const GPtrArray *works);

/* Puts the earlier first, as far as that is known. */
void join_sort(GPtrArray *parts);

/* A new array that borrows the Works of the parts. */
GPtrArray *join_works(const GPtrArray *parts);

/* One of the works that a marked result is made of. */
typedef struct {
    const Work *work;
    GPtrArray *labels; /* of the answers that are taken from it; borrowed, and ends in NULL */
} Source;

/* The Sources in the order of the paper. There are several only when works are joined. */
GArray *join_sources(const Results *results, const Score *scores);

/* «1.1, 1.2 — из файла a.docx; 2.1 — из файла b.docx»; NULL unless works are joined. */
Message *join_describe(const Results *results, const Score *scores);
