/* The forms on a student's card that settle an appeal, and what they do. */
#pragma once

#include "commands/results/card.h"
#include "web/desk/results/section.h"

/* Each is folded away, unless it is the form that has just been refused. */
void appeal_put_answer(const View *view, Page *page, const Marks *marks, const StudentCard *card,
                       guint column);
void appeal_put_work(const View *view, Page *page, const Marks *marks, const StudentCard *card,
                     const Work *work);

/* Makes the decision that one of these forms has sent. */
bool appeal_decide(const View *view, GError **error);
