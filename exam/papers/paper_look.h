/* What a paper shows beside its stored text: the university's heading, the points, the scale, how
 * to hand in, and room for working. These settings may change after papers are issued, so none of
 * this is stored: it is added each time that a paper is shown. */
#pragma once

#include "exam/exam.h"

/* It borrows the exam, and threads may share it. */
typedef struct PaperLook PaperLook;
PaperLook *paper_look_new(const Exam *exam);
void paper_look_free(PaperLook *look);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PaperLook, paper_look_free)

/* Adds all but the room to a paper that was loaded with its text. */
void paper_look_apply(const PaperLook *look, Paper *paper);

/* The same with the room, for a paper that is to be written on. */
void paper_look_apply_with_room(const PaperLook *look, Paper *paper);

/* A text that changes whenever one of those settings does. */
char *paper_look_source(const Settings *settings);
