/* Everything that the program says, in one language.
 *
 * A file of templates/<language>/ is a list of entries. A line "@name" starts one, and its text
 * runs from there to the next; a line that starts with ";;" is a comment. The entry's key is
 * "<file>.<name>". Its tags are described in document/template.h and its layout in
 * document/markup.h.
 *
 * A Wording that is no longer being overridden may be used from many threads.
 */
#pragma once

#include "base/message.h"
#include "document/doc.h"

typedef enum { LANGUAGE_RU, LANGUAGE_EN, LANGUAGE_COUNT } Language;

const char *language_code(Language language); /* "ru" */

typedef struct Wording Wording;

/* The program's own wording, which lives as long as the process. */
const Wording *wording_builtin(Language language);

/* The same in the language that LANGUAGE, LC_ALL, LC_MESSAGES or LANG asks for. */
const Wording *wording_for_user(void);

/* A wording that says what the built-in one says until it is overridden. */
Wording *wording_new(Language language);
void wording_free(Wording *wording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Wording, wording_free)

/* Replaces the entries that `text`, the UTF-8 content of the file `path`, gives. */
bool wording_override(Wording *wording, const char *path, const char *text, GError **error);

/* The keys of the entries that differ from the built-in ones, in order: a new array that borrows
 * them. */
GPtrArray *wording_edited_keys(const Wording *wording);

/* Whether one of those has been asked for since it was read. */
bool wording_edit_was_used(const Wording *wording, const char *key);

Language wording_language(const Wording *wording);
bool wording_has(const Wording *wording, const char *key);

/* The keys that start with `prefix`, in order, as a new array that borrows them. */
GPtrArray *wording_keys(const Wording *wording, const char *prefix);

/* The entry as it is written, tags and all: for titles, labels and lists of words.
 * Here and below, a key that does not exist is a bug. */
const char *wording_phrase(const Wording *wording, const char *key);

/* The same, but NULL for a key that does not exist. */
const char *wording_find(const Wording *wording, const char *key);

/* The same in the user's language, such as the title of a progress line. */
const char *wording_title(const char *key);

/* The entry as new plain text; markup stays as it is written. */
#define WORDING_TEXT(wording, key, ...) wording_text(wording, key, ARGS(__VA_ARGS__))
char *wording_text(const Wording *wording, const char *key, const Arg *args);
char *wording_message(const Wording *wording, const Message *message);

/* Appends the entry's blocks to `parent`. */
#define WORDING_ADD(wording, parent, key, ...) wording_add(wording, parent, key, ARGS(__VA_ARGS__))
void wording_add(const Wording *wording, Doc *parent, const char *key, const Arg *args);

/* The same two for a template that is no entry, such as a lecturer's own. `pictures`, which may be
 * NULL, holds by name the GBytes of those that it may show. */
typedef struct Template Template;
char *wording_fill(const Wording *wording, const Template *template, const Arg *args);
void wording_add_template(const Wording *wording, Doc *parent, const Template *template,
                          const Arg *args, GHashTable *pictures);

/* With at most so many decimals and the language's decimal mark: "81,25". */
char *wording_number(const Wording *wording, double number, int decimals);
