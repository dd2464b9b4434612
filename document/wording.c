#include "document/wording.h"

#include <math.h>

#include "base/append.h"
#include "base/asset.h"
#include "base/error.h"
#include "document/markup.h"
#include "document/template.h"

typedef struct {
    const char *body;   /* of a built-in one, in its file */
    char *source;       /* read from there at its first use */
    Template *template; /* likewise parsed */
    bool is_own;        /* it replaces a built-in entry */
    int used;           /* atomic; noted only for those */
} WordingEntry;

typedef struct {
    const Asset *asset;
    GHashTable *entries; /* found at its first use: a run needs few of the files */
} WordingFile;

struct Wording {
    Language language;
    GHashTable *files; /* the built-in WordingFiles, by the key of any of their entries */
    GHashTable *own;   /* the entries that replace theirs */
};

static int russian_form(double number)
{
    if (number != floor(number))
        return 1;
    int hundreds = (int)fmod(fabs(number), 100), units = hundreds % 10;
    if (hundreds / 10 == 1 || units == 0 || units >= 5)
        return 2;
    return units == 1 ? 0 : 1;
}

static int english_form(double number)
{
    return number == 1 ? 0 : 1;
}

static const struct {
    const char *code;
    char decimal_mark;
    int (*plural_form)(double number);
} languages[LANGUAGE_COUNT] = {
    [LANGUAGE_RU] = {"ru", ',', russian_form},
    [LANGUAGE_EN] = {"en", '.', english_form},
};

const char *language_code(Language language)
{
    return languages[language].code;
}

static bool language_parse(const char *code, Language *language)
{
    for (Language each = 0; each < LANGUAGE_COUNT; each++) {
        if (g_ascii_strcasecmp(code, languages[each].code) == 0) {
            *language = each;
            return true;
        }
    }
    return false;
}

static void entry_free(void *data)
{
    WordingEntry *entry = data;
    g_free(entry->source);
    template_free(entry->template);
    g_free(entry);
}

static GHashTable *entries_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, entry_free);
}

/* The entry "@heading" of paper.txt has the key "paper.heading". Moves past the name. */
static char *read_key(const char *path, const char **at)
{
    const char *slash = strrchr(path, '/'), *file = slash ? slash + 1 : path, *name = *at + 1;
    *at = name + strcspn(name, " \t\r\n");
    GString *key = g_string_append_c(g_string_new_len(file, (gssize)strcspn(file, ".")), '.');
    return g_string_free(g_string_append_len(key, name, *at - name), FALSE);
}

static GHashTable *list_entries(const Asset *file)
{
    GHashTable *entries = entries_new();
    for (const char *at = file->text; (at = strchr(at, '@'));) {
        if (at > file->text && at[-1] != '\n') {
            at++;
            continue;
        }
        char *key = read_key(file->path, &at);
        g_hash_table_replace(entries, key,
                             g_memdup2(&(WordingEntry){.body = at}, sizeof(WordingEntry)));
    }
    return entries;
}

static GHashTable *entries_of(WordingFile *file)
{
    if (g_once_init_enter(&file->entries))
        g_once_init_leave(&file->entries, list_entries(file->asset));
    return file->entries;
}

static WordingEntry *find_entry(const Wording *wording, const char *key)
{
    bool has_own = g_hash_table_size(wording->own) > 0;
    WordingEntry *own = has_own ? g_hash_table_lookup(wording->own, key) : NULL;
    WordingFile *file = own ? NULL : g_hash_table_lookup(wording->files, key);
    return file ? g_hash_table_lookup(entries_of(file), key) : own;
}

/* Reads up to the next line that starts an entry, leaving out comments. */
static char *read_body(const char **at, int *line)
{
    GString *body = g_string_new(NULL);
    while (**at && **at != '@') {
        const char *end = strchrnul(*at, '\n');
        if (!g_str_has_prefix(*at, ";;")) {
            bool crlf = end > *at && end[-1] == '\r';
            g_string_append_c(g_string_append_len(body, *at, end - *at - crlf), '\n');
        }
        *at = *end ? end + 1 : end;
        (*line)++;
    }
    return g_strstrip(g_string_free(body, FALSE));
}

static WordingEntry *use_entry(WordingEntry *entry)
{
    if (g_once_init_enter(&entry->source))
        g_once_init_leave(&entry->source, read_body(&(const char *){entry->body}, &(int){0}));
    if (entry->is_own)
        g_atomic_int_set(&entry->used, true);
    return entry;
}

static WordingEntry *entry_of(const Wording *wording, const char *key)
{
    WordingEntry *entry = find_entry(wording, key);
    if (!entry)
        g_error("templates/%s has no entry %s", language_code(wording->language), key);
    return use_entry(entry);
}

static const Template *template_of(const Wording *wording, const char *key)
{
    WordingEntry *entry = entry_of(wording, key);
    if (g_once_init_enter(&entry->template)) {
        Template *template = template_parse(entry->source, NULL);
        if (!template)
            g_error("templates/%s: %s is malformed", language_code(wording->language), key);
        g_once_init_leave(&entry->template, template);
    }
    return entry->template;
}

/* A misspelt name in an override would otherwise leave a hole in every paper. */
static bool check_override(const Wording *builtin, const char *key, const char *source,
                           GError **error)
{
    if (!wording_has(builtin, key))
        return FAIL(error, "template.unknown-entry", ARG("key", key));
    g_autoptr(Template) template = template_parse(source, error);
    if (!template)
        return false;
    const char *extra = template_extra_name(template, template_of(builtin, key));
    return !extra || FAIL(error, "template.unknown-value", ARG("name", extra));
}

bool wording_override(Wording *wording, const char *path, const char *text, GError **error)
{
    int line = 1;
    g_autofree char *preamble = read_body(&text, &line);
    if (*preamble) {
        g_autoptr(Message) cause = MESSAGE("template.no-entry");
        return FAIL(error, "place.line", ARG("file", path), ARG("line", 1), ARG("cause", cause));
    }

    while (*text) {
        int first_line = line;
        g_autofree char *key = read_key(path, &text);
        g_autofree char *source = read_body(&text, &line);
        if (!check_override(wording_builtin(wording->language), key, source, error))
            return FAIL_AROUND(error, "place.line", ARG("file", path), ARG("line", first_line));

        WordingEntry *entry = g_new0(WordingEntry, 1);
        entry->source = g_steal_pointer(&source);
        entry->is_own = true;
        g_hash_table_replace(wording->own, g_steal_pointer(&key), entry);
    }
    return true;
}

/* These two stop at the first dot, so that the key "paper.heading" finds "paper.txt". */
static guint hash_stem(const void *name)
{
    guint hash = 0;
    for (const guchar *at = name; *at && *at != '.'; at++)
        hash = hash * 33 + *at;
    return hash;
}

static gboolean same_stem(const void *a, const void *b)
{
    return strncmp(a, b, strchrnul(a, '.') - (const char *)a + 1) == 0;
}

static GHashTable *list_files(Language language)
{
    GHashTable *files = g_hash_table_new(hash_stem, same_stem);
    g_autofree char *folder = g_strconcat(language_code(language), "/", NULL);
    for (const Asset *asset = assets; asset->path; asset++)
        if (g_str_has_prefix(asset->path, folder) && g_str_has_suffix(asset->path, ".txt"))
            g_hash_table_insert(files, strrchr(asset->path, '/') + 1,
                                g_memdup2(&(WordingFile){asset}, sizeof(WordingFile)));
    return files;
}

static Wording *wording_over(Language language, GHashTable *files)
{
    Wording *wording = g_new(Wording, 1);
    *wording = (Wording){language, files, entries_new()};
    return wording;
}

const Wording *wording_builtin(Language language)
{
    static Wording *builtin[LANGUAGE_COUNT];
    if (g_once_init_enter(&builtin[language]))
        g_once_init_leave(&builtin[language], wording_over(language, list_files(language)));
    return builtin[language];
}

const Wording *wording_for_user(void)
{
    Language language = LANGUAGE_EN;
    for (const char *const *name = g_get_language_names(); *name; name++)
        if (language_parse(*name, &language))
            break;
    return wording_builtin(language);
}

Wording *wording_new(Language language)
{
    return wording_over(language, wording_builtin(language)->files);
}

void wording_free(Wording *wording)
{
    if (!wording)
        return;
    g_hash_table_unref(wording->own);
    g_free(wording);
}

Language wording_language(const Wording *wording)
{
    return wording->language;
}

bool wording_has(const Wording *wording, const char *key)
{
    return find_entry(wording, key);
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *wording_keys(const Wording *wording, const char *prefix)
{
    GPtrArray *keys = g_ptr_array_new();
    GHashTableIter files, entries;
    g_hash_table_iter_init(&files, wording->files);
    for (void *file; g_hash_table_iter_next(&files, NULL, &file);) {
        g_hash_table_iter_init(&entries, entries_of(file));
        for (void *key; g_hash_table_iter_next(&entries, &key, NULL);)
            if (g_str_has_prefix(key, prefix))
                g_ptr_array_add(keys, key);
    }
    g_ptr_array_sort(keys, compare_keys);
    return keys;
}

const char *wording_phrase(const Wording *wording, const char *key)
{
    return entry_of(wording, key)->source;
}

const char *wording_find(const Wording *wording, const char *key)
{
    WordingEntry *entry = find_entry(wording, key);
    return entry ? use_entry(entry)->source : NULL;
}

const char *wording_title(const char *key)
{
    return wording_phrase(wording_for_user(), key);
}

char *wording_number(const Wording *wording, double number, int decimals)
{
    if (number == floor(number) && fabs(number) < G_MAXINT)
        return g_strdup_printf("%d", (int)number);
    /* printf() rounds a half to the even digit, and people round it up. */
    double scale = pow(10, decimals);
    char *text = g_strdup_printf("%.*f", decimals, round(number * scale) / scale + 0.0);
    char *mark = strchr(text, '.');
    if (mark) {
        char *end = mark + strlen(mark);
        while (end[-1] == '0')
            end--;
        *mark = languages[wording->language].decimal_mark;
        *(end == mark + 1 ? mark : end) = '\0';
    }
    return text;
}

static void put_in_text(GString *out, const Arg *arg, int decimals, void *wording)
{
    g_autofree char *text = NULL;
    switch (arg->type) {
    case ARG_INTEGER:
        append_integer(out, arg->integer);
        break;
    case ARG_REAL:
        text = wording_number(wording, arg->real, decimals);
        break;
    case ARG_MESSAGE:
        text = arg->message ? wording_message(wording, arg->message) : NULL;
        break;
    case ARG_DOC:
        text = arg->doc ? doc_plain_text(arg->doc) : NULL;
        break;
    default:
        text = arg->text ? g_utf8_make_valid(arg->text, -1) : NULL;
    }
    if (text)
        append_string(out, text);
}

char *wording_fill(const Wording *wording, const Template *template, const Arg *args)
{
    GString *out = g_string_new(NULL);
    TemplateFiller filler = {put_in_text, languages[wording->language].plural_form,
                             (void *)wording};
    template_expand(template, args, &filler, out);
    return g_string_free(out, FALSE);
}

char *wording_text(const Wording *wording, const char *key, const Arg *args)
{
    return wording_fill(wording, template_of(wording, key), args);
}

char *wording_message(const Wording *wording, const Message *message)
{
    /* A message from the record may be older than the templates. */
    if (!wording_has(wording, message->key))
        return g_strdup(message->key);
    return wording_text(wording, message->key, message->args);
}

typedef struct {
    const Wording *wording;
    Markup *markup;
} DocFiller;

static void put_in_doc(GString *out G_GNUC_UNUSED, const Arg *arg, int decimals, void *data)
{
    const DocFiller *filler = data;
    if (arg->type == ARG_DOC)
        markup_put_doc(filler->markup, arg->doc);
    else
        put_in_text((arg->type == ARG_REAL ? markup_put_number : markup_put_text)(filler->markup),
                    arg, decimals, (void *)filler->wording);
}

static void offer_picture(void *name, void *file, void *markup)
{
    markup_offer_picture(markup, name, file);
}

void wording_add_template(const Wording *wording, Doc *parent, const Template *template,
                          const Arg *args, GHashTable *pictures)
{
    g_autoptr(Markup) markup = markup_new();
    if (pictures)
        g_hash_table_foreach(pictures, offer_picture, markup);
    TemplateFiller filler = {put_in_doc, languages[wording->language].plural_form,
                             &(DocFiller){wording, markup}};
    template_expand(template, args, &filler, markup_source(markup));
    markup_build(markup, parent);
}

void wording_add(const Wording *wording, Doc *parent, const char *key, const Arg *args)
{
    wording_add_template(wording, parent, template_of(wording, key), args, NULL);
}

GPtrArray *wording_edited_keys(const Wording *wording)
{
    GPtrArray *edited = g_ptr_array_new();
    g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(wording->own), (GCompareFunc)strcmp);
    for (const GList *key = keys; key; key = key->next)
        if (!g_str_equal(find_entry(wording, key->data)->source,
                         entry_of(wording_builtin(wording->language), key->data)->source))
            g_ptr_array_add(edited, key->data);
    return edited;
}

bool wording_edit_was_used(const Wording *wording, const char *key)
{
    return g_atomic_int_get(&find_entry(wording, key)->used);
}
