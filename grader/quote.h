/* People's own words inside our messages. */
#pragma once

#include "base/message.h"
#include "exam/students/student.h"

/* On one line, and with nothing that a terminal would obey. */
char *quote_line(const char *text);

/* The same, cut short if it is long. */
char *quote_excerpt(const char *text);

/* As one word of a command that can be pasted into a shell. */
char *quote_for_shell(const char *text);

/* «Иванов Иван (ИУ7-51, 000127)» */
char *quote_student(const Student *student);

/* Adds `taken` to `*list`, which starts as NULL, with the entry `joint` between the two. */
void quote_append(Message **list, const char *joint, Message *taken);
