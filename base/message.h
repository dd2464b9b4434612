/* A sentence that has not been put into a language yet: the key of a template and its values.
 *
 * One error may have to be told on the terminal in the user's language and in the gradebook in the
 * exam's, so the code passes messages around and only the last step words them
 * (document/wording.h).
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "base/json.h"

typedef struct Message Message;
typedef struct Doc Doc;

typedef enum { ARG_TEXT, ARG_INTEGER, ARG_REAL, ARG_MESSAGE, ARG_DOC } ArgType;

/* A named value for a template. It borrows what it points to. */
typedef struct {
    const char *name;
    ArgType type;
    union {
        const char *text; /* NULL is the empty text */
        gint64 integer;
        double real;
        const Message *message; /* may be NULL */
        const Doc *doc;         /* may be NULL; for documents only, a Message cannot hold one */
    };
} Arg;

Arg arg_text(const char *name, const char *text);
Arg arg_integer(const char *name, gint64 integer);
Arg arg_real(const char *name, double real);
Arg arg_message(const char *name, const Message *message);
Arg arg_doc(const char *name, const Doc *doc);

/* clang-format off */
#define ARG(name, value)                                                                           \
    _Generic((value),                                                                              \
        char *: arg_text, const char *: arg_text,                                                  \
        Message *: arg_message, const Message *: arg_message,                                      \
        Doc *: arg_doc, const Doc *: arg_doc,                                                      \
        double: arg_real,                                                                          \
        default: arg_integer)(name, value)
/* clang-format on */

/* A list of values that ends with a NULL name. */
#define ARGS(...) ((const Arg[]){{0}, ##__VA_ARGS__, {0}} + 1)

struct Message {
    char *key;  /* "roster.no-names" is the entry @no-names of templates/<language>/roster.txt */
    Arg args[]; /* owned */
};

/* MESSAGE("roster.twins", ARG("row", 7), ARG("name", name)) */
#define MESSAGE(key, ...) message_new(key, ARGS(__VA_ARGS__))

Message *message_new(const char *key, const Arg *args);
Message *message_copy(const Message *message); /* NULL for NULL */
void message_free(Message *message);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Message, message_free)

/* An array that owns the messages added to it. */
GPtrArray *message_list_new(void);

json_t *message_to_json(const Message *message);
Message *message_from_json(const json_t *json); /* NULL when it is not a message */
