/* Everything under papers/. It is made from the record, without the keys. */
#pragma once

#include "exam/exam.h"
#include "exam/papers/render.h"

/* Brings up to date, in `formats`: each paper, its answer form, a PDF for each group to print, and
 * the list of who has which variant. The last two leave out the withdrawn. */
bool papers_write(Exam *exam, Formats formats, GError **error);

/* Only those last two; the PDFs only in an exam that has had them. */
bool papers_update_lists(Exam *exam, GError **error);
