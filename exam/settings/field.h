/* A struct described as data. One table of fields lets it be filled from flags, exam.ini, a
 * spreadsheet's row or JSON, and be written to JSON or into a template. */
#pragma once

#include <stddef.h>

#include "document/wording.h"
#include "formats/text/ini.h"

enum { UNSET = -1, NUMBERS_MAX = 32 };

typedef struct {
    int count;
    gint64 at[NUMBERS_MAX];
} Numbers;

/* Beside each: the member's C type, and what it holds when it has not been given. */
typedef enum {
    FIELD_INTEGER,    /* gint64; UNSET */
    FIELD_REAL,       /* double; UNSET */
    FIELD_WORD,       /* an enum that counts `words`; UNSET */
    FIELD_SWITCH,     /* bool; false */
    FIELD_TEXT,       /* char *, owned; NULL */
    FIELD_NUMBERS,    /* Numbers; none */
    FIELD_DIMENSIONS, /* gint64[3], written 4x4x2; UNSET */
} FieldType;

/* A table of these ends with a NULL name. */
typedef struct {
    const char *name; /* "sm-warps"; it has nothing that JSON would escape */
    FieldType type;
    size_t offset;
    gint64 min, max; /* of each number; never negative */
    const char *const *words;
    const char *fallback; /* the text of its value when none is given */
    bool required;
} Field;

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A new struct of `size` bytes whose fields hold their fallbacks, or are unset. */
void *fields_new(const Field *fields, size_t size);
void fields_init(const Field *fields, void *object);
void fields_clear(const Field *fields, void *object); /* frees the texts */

/* NULL when there is no such field. */
const Field *fields_find(const Field *fields, const char *name);

/* The errors of these name the field, and suggest one for a misspelt name. */
bool fields_set(const Field *fields, void *object, const char *name, const char *text,
                GError **error);
bool fields_check_required(const Field *fields, const void *object, GError **error);

/* Sets a field from each entry whose key is not among `others`, which may be NULL, as may
 * `section`. An error gives the line. */
bool fields_read_section(const Field *fields, void *object, const Ini *ini,
                         const IniSection *section, const char *const *others, GError **error);

/* The fields that are set, by name. */
json_t *fields_to_json(const Field *fields, const void *object);
bool fields_from_json(const Field *fields, void *object, const json_t *json, GError **error);

/* What json_print() makes of fields_to_json(). Every task of every paper is stored so, and its
 * numbers go straight into the text, since a tree of them costs more than drawing the task. */
char *fields_print(const Field *fields, const void *object);

/* WORDING_ADD() in which each field that is set is a value too, under its name. */
#define FIELDS_ADD(fields, object, wording, parent, key, ...)                                      \
    fields_add(fields, object, wording, parent, key, ARGS(__VA_ARGS__))
void fields_add(const Field *fields, const void *object, const Wording *wording, Doc *parent,
                const char *key, const Arg *args);
