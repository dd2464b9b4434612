/* People's own words inside our messages. */
#pragma once

#include "base/message.h"
#include "base/quote_text.h"
#include "exam/students/student.h"

/* As quote_line(), and cut short if it is long. */
char *quote_excerpt(const char *text);

/* «Иванов Иван (ИУ7-51, 000127)» */
char *quote_student(const Student *student);

/* Adds `taken` to `*list`, which starts as NULL, with the entry `joint` between the two. */
void quote_append(Message **list, const char *joint, Message *taken);
