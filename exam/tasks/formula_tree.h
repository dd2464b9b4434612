/* A parsed formula: what formula_parse.c builds and formula.c works out. */
#pragma once

#include "exam/tasks/exact.h"

typedef enum {
    TERM_NUMBER,
    TERM_NAME,
    TERM_OPERATION, /* on two parts, then on the result and the third; a lone part gets a 0 */
    TERM_COMPARE,
    TERM_AND,
    TERM_OR,
    TERM_IF,
} FormulaTermType;

enum { WHEN_LESS = 1, WHEN_EQUAL = 2, WHEN_GREATER = 4 };

typedef struct FormulaTerm {
    FormulaTermType type;
    Exact number;
    guint name;
    ExactOperation *operation;
    GPtrArray *parts; /* borrowed from the formula's `terms` */
    int holds;        /* in a comparison: how the part before this one must stand to it */
} FormulaTerm;

struct Formula {
    char *text;
    GPtrArray *terms; /* all of them */
    const FormulaTerm *root;
};

/* The English name of the function that does `operation`. */
const char *formula_function_name(ExactOperation *operation);
