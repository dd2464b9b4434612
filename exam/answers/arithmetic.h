/* Works out the arithmetic that students write beside an answer. */
#pragma once

/* The value of a folded text such as «6 блоков * 8 / 64». NAN when it is not one expression. */
double arithmetic_value(const char *folded);

/* The same in percent. A value up to 1 is a share. */
double arithmetic_percent(const char *folded);
