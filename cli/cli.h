/* What the commands share. A command is one file: flags in, one call, output.
 * Its entries "<name>.summary" and "<name>.help" describe it, and cli/main.c lists it. */
#pragma once

#include "base/error.h"
#include "exam/papers/render.h"
#include "exam/settings/field.h"

typedef enum {
    STATUS_DONE = 0,
    STATUS_FAILED = 1, /* the error is set; main() makes it STATUS_USAGE when the error says so */
    STATUS_USAGE = 2,
    STATUS_LOOK = 3, /* done, but a person must look */
} Status;

/* The words after the command's name. */
typedef struct {
    char **words; /* NULL-terminated; after cli_parse(), only those that are not flags */
    int count;
    GPtrArray *texts; /* keeps the texts of the flags until the command ends */
} Call;

typedef Status (*Command)(Call *call, GError **error);

enum { ANY_NUMBER = G_MAXINT };

/* Sets up `flags`, a struct that `fields` describes, from "--name value", "--name=value" and
 * "--switch", and checks how many words are left. Its texts last as long as the call.
 * `fields` may be NULL. */
bool cli_parse(Call *call, const Field *fields, void *flags, int min_words, int max_words,
               GError **error);

/* The same where a second struct, which is set up already, takes the flags that the first lacks. */
bool cli_parse_both(Call *call, const Field *fields, void *flags, const Field *more_fields,
                    void *more, int min_words, int max_words, GError **error);

/* The flag --format, or `usual` when `list` is NULL. Without fonts the usual PDFs are left out,
 * with a warning. */
bool cli_formats(const char *list, Formats allowed, Formats usual, Formats *formats,
                 GError **error);

/* Makes an error that is set one of usage, and is STATUS_FAILED. */
Status cli_blame_usage(GError **error);

/* A line in the user's language: on standard output, and on standard error. */
#define SAY(key, ...) cli_say(key, ARGS(__VA_ARGS__))
#define TELL(key, ...) cli_tell(key, ARGS(__VA_ARGS__))
void cli_say(const char *key, const Arg *args);
void cli_tell(const char *key, const Arg *args);

/* Warnings go to standard error. */
void cli_warn(const Message *warning);
void cli_warn_all(const GPtrArray *warnings);

/* On standard output. */
void cli_print_json(const json_t *json);
void cli_print_doc(const Doc *doc);

Status command_variant(Call *call, GError **error);
Status command_init(Call *call, GError **error);
Status command_generate(Call *call, GError **error);
Status command_solve(Call *call, GError **error);
Status command_grade(Call *call, GError **error);
Status command_status(Call *call, GError **error);
Status command_doctor(Call *call, GError **error);
Status command_retake(Call *call, GError **error);
Status command_withdraw(Call *call, GError **error);
Status command_backup(Call *call, GError **error);
Status command_recover(Call *call, GError **error);
Status command_export(Call *call, GError **error);
Status command_show(Call *call, GError **error);
Status command_log(Call *call, GError **error);
Status command_assign(Call *call, GError **error);
Status command_ignore(Call *call, GError **error);
Status command_choose(Call *call, GError **error);
Status command_use_variant(Call *call, GError **error);
Status command_reread(Call *call, GError **error);
Status command_override(Call *call, GError **error);
Status command_accept(Call *call, GError **error);
Status command_void(Call *call, GError **error);
Status command_undo(Call *call, GError **error);
Status command_links(Call *call, GError **error);
Status command_serve(Call *call, GError **error);
Status command_extend(Call *call, GError **error);
Status command_release(Call *call, GError **error);
Status command_practice(Call *call, GError **error);
Status command_check(Call *call, GError **error);
Status command_calc(Call *call, GError **error);
Status command_templates(Call *call, GError **error);
