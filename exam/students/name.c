#include "exam/students/name.h"

#include "base/error.h"
#include "exam/students/name_words.h"

/* 0 for a letter of another alphabet. Unicode has the Russian capitals in order, except Ё. */
static int alphabet_position(gunichar letter)
{
    enum { LETTER_A = 0x410, LETTER_YA = 0x42F };
    if (letter == LETTER_IO)
        return 7;
    if (letter < LETTER_A || letter > LETTER_YA)
        return 0;
    return (int)(letter - LETTER_A) + (letter <= LETTER_IE ? 1 : 2);
}

static void warn_of_word(NameSum *sum, const char *key, const NameWord *word, const char *letters)
{
    g_autofree char *text = g_utf8_normalize(word->start, word->end - word->start, G_NORMALIZE_NFC);
    g_ptr_array_add(sum->warnings, MESSAGE(key, ARG("word", text), ARG("letters", letters)));
}

static void add_word(NameSum *sum, const NameWord *word)
{
    g_autoptr(GString) foreign = g_string_new(NULL);
    int counted = 0;
    for (int i = 0; i < word->length; i++) {
        NameLetter letter = {word->letters[i], alphabet_position(word->letters[i])};
        if (letter.position == 0) {
            g_string_append_unichar(foreign, letter.letter);
            continue;
        }
        if (counted++ == 0 && sum->letters->len > 0)
            g_array_append_vals(sum->letters, &(NameLetter){0}, 1);
        g_array_append_val(sum->letters, letter);
        sum->sum += letter.position;
    }

    if (word->has_look_alike)
        warn_of_word(sum, "name.look-alike", word, NULL);
    if (foreign->len > 0)
        warn_of_word(sum, counted ? "name.foreign-letters" : "name.foreign-word", word,
                     foreign->str);
}

static bool has_initials(const NameWords *words)
{
    for (int i = 0; i < words->count; i++) {
        const NameWord *word = &words->words[i];
        if (word->length == 1 || (word->length == 2 && *word->end == '.') ||
            name_word_is_two_initials(words, word))
            return true;
    }
    return false;
}

static bool check_text(const char *name, GError **error)
{
    enum { MAX_BYTES = 1000 };
    if (!g_utf8_validate(name, -1, NULL))
        return FAIL(error, "name.not-utf8");
    return strlen(name) <= MAX_BYTES || FAIL(error, "name.too-long");
}

NameSum *name_sum(const char *name, GError **error)
{
    if (!check_text(name, error))
        return NULL;

    g_autoptr(NameWords) words = name_words_new(name);
    g_autoptr(NameSum) sum = g_new(NameSum, 1);
    *sum = (NameSum){g_array_new(FALSE, FALSE, sizeof(NameLetter)), 0, message_list_new()};
    for (int i = 0; i < words->count; i++)
        add_word(sum, &words->words[i]);

    if (sum->sum == 0) {
        (void)FAIL(error, "name.no-letters", ARG("name", name));
        return NULL;
    }
    if (has_initials(words))
        g_ptr_array_add(sum->warnings, MESSAGE("name.initials", ARG("name", name)));
    return g_steal_pointer(&sum);
}

void name_sum_free(NameSum *sum)
{
    if (!sum)
        return;
    g_array_unref(sum->letters);
    g_ptr_array_unref(sum->warnings);
    g_free(sum);
}

int name_variant(const NameSum *sum, int count)
{
    g_assert(count > 0);
    return sum->sum % count + 1;
}
