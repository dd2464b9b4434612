/* One template, parsed into its own text and the tags between.
 *
 *   {{name}}                  a value; a real number shows at most 4 decimals
 *   {{name:2}}                at most 2 decimals
 *   {{name:shell}}            a text as one word of a command, in quotes if it needs them
 *   {{name|нить|нити|нитей}}  the form of a word that agrees with a number (two forms in English)
 *   {{#name}}...{{/name}}     only when the value is given and is not empty or 0
 *   {{^name}}...{{/name}}     only when it is not
 */
#pragma once

#include "base/message.h"

typedef struct Template Template;

Template *template_parse(const char *source, GError **error);
/* The same; on an error, `line` is where it is. */
Template *template_parse_file(const char *source, int *line, GError **error);
void template_free(Template *template);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Template, template_free)

/* The name of a value that `template` uses and `other` does not; NULL when there is none. */
const char *template_extra_name(const Template *template, const Template *other);

/* The first name that `template` uses and `args` lacks, with its line; NULL when there is none. */
const char *template_missing_name(const Template *template, const Arg *args, int *line);

/* The first line where `name` is a value or a condition, not just a word's ending; else 0. */
int template_line_showing(const Template *template, const char *name);

typedef struct {
    /* Writes a value, or a mark that stands for it, to `out`. */
    void (*put)(GString *out, const Arg *arg, int decimals, void *data);
    /* Which of a word's forms, from 0, agrees with a number. */
    int (*plural_form)(double number);
    void *data;
    bool keeps_lines; /* lines that are left out stay as empty ones, so the rest keep their numbers
                       */
} TemplateFiller;

/* Appends the template's text to `out`. A value that `args` lacks is empty. */
void template_expand(const Template *template, const Arg *args, const TemplateFiller *filler,
                     GString *out);
