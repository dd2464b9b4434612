/* A work's every word is tried against some thirty lists, so each list is taken apart once, and its
 * phrases are filed by their first letter. */
#include "exam/word_list.h"

#include "base/letters.h"
#include "document/wording.h"

enum { BUCKETS = 64 };

typedef struct {
    GStrv words;
    int line;
} Phrase;

struct WordList {
    GSList *phrases[BUCKETS];
    int lines;
    char *key; /* of a built-in one */
};

static guint bucket_of(const char *word)
{
    return letter_at(word) % BUCKETS;
}

static void add_phrases(WordList *list, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int line = 0; lines[line]; line++) {
        g_auto(GStrv) phrases = g_strsplit(lines[line], ",", -1);
        for (char **each = phrases; *each; each++) {
            if (!*g_strstrip(*each))
                continue;
            Phrase *phrase = g_new(Phrase, 1);
            *phrase = (Phrase){.words = g_strsplit(*each, " ", -1), .line = line};
            GSList **bucket = &list->phrases[bucket_of(*each)];
            *bucket = g_slist_append(*bucket, phrase);
        }
        list->lines = MAX(list->lines, line + 1);
    }
}

WordList *word_list_new(const char *text)
{
    WordList *list = g_new0(WordList, 1);
    add_phrases(list, text);
    return list;
}

static void phrase_free(void *data)
{
    Phrase *phrase = data;
    g_strfreev(phrase->words);
    g_free(phrase);
}

void word_list_free(WordList *list)
{
    for (int i = 0; list && i < BUCKETS; i++)
        g_slist_free_full(list->phrases[i], phrase_free);
    g_free(list);
}

static WordList *load(const char *key)
{
    WordList *list = word_list_new("");
    list->key = g_strdup(key);
    for (Language language = 0; language < LANGUAGE_COUNT; language++)
        add_phrases(list, wording_find(wording_builtin(language), key) ?: "");
    return list;
}

static const WordList *find_or_load(const char *key)
{
    static GHashTable *loaded;
    static GRWLock lock;
    g_rw_lock_reader_lock(&lock);
    WordList *list = loaded ? g_hash_table_lookup(loaded, key) : NULL;
    g_rw_lock_reader_unlock(&lock);
    if (list)
        return list;

    G_GNUC_UNUSED g_autoptr(GRWLockWriterLocker) held = g_rw_lock_writer_locker_new(&lock);
    loaded = loaded ? loaded : g_hash_table_new(g_str_hash, g_str_equal);
    if (!g_hash_table_contains(loaded, key))
        g_hash_table_insert(loaded, g_strdup(key), load(key));
    return g_hash_table_lookup(loaded, key);
}

static inline bool is_named(const WordList *list, const char *key, const char *suffix)
{
    if (!*suffix)
        return g_str_equal(list->key, key);
    return g_str_has_prefix(list->key, key) && g_str_equal(list->key + strlen(key), suffix);
}

/* Nearly every key is a literal or an option's, so its address finds the list with no hashing and
 * no lock. */
static inline const WordList *recall(const char *key, const char *suffix)
{
    enum { SLOTS = 1021 };
    static _Thread_local const WordList *recent[SLOTS];
    const WordList **slot = &recent[(guintptr)key % SLOTS];
    if (!*slot || !is_named(*slot, key, suffix)) {
        g_autofree char *whole = g_strconcat(key, suffix, NULL);
        *slot = find_or_load(whole);
    }
    return *slot;
}

const WordList *word_list(const char *key)
{
    return recall(key, "");
}

const WordList *word_list_of_option(const char *key)
{
    return recall(key, ".words");
}

int word_list_lines(const WordList *list)
{
    return list->lines;
}

static bool word_fits(const char *word, const char *pattern)
{
    while (*word && *word == *pattern) {
        word++;
        pattern++;
    }
    return *pattern == '*' || (!*pattern && !*word);
}

static int match_phrase(const Phrase *phrase, char *const *words)
{
    int count = 0;
    for (; phrase->words[count]; count++)
        if (!words[count] || !word_fits(words[count], phrase->words[count]))
            return 0;
    return count;
}

int word_list_match(const WordList *list, char *const *words, int *line)
{
    int longest = 0;
    for (GSList *each = *words ? list->phrases[bucket_of(*words)] : NULL; each; each = each->next) {
        const Phrase *phrase = each->data;
        int count = match_phrase(phrase, words);
        if (count > longest && line)
            *line = phrase->line;
        longest = MAX(longest, count);
    }
    return longest;
}
