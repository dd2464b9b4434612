#include "exam/students/name_words.h"

#include "base/letters.h"

enum { COMBINING_GRAVE = 0x300, COMBINING_ACUTE = 0x301 };

/* Letters that look the same in the two alphabets, place by place. */
static const char latin[] = "ABCEHKMOPTXYacekopxy";
static const char cyrillic[] = "АВСЕНКМОРТХУасекорху";

static gunichar cyrillic_twin(gunichar c)
{
    const char *found = c < 128 ? strchr(latin, (int)c) : NULL;
    return found ? g_utf8_get_char(g_utf8_offset_to_pointer(cyrillic, found - latin)) : 0;
}

char name_latin_twin(gunichar letter)
{
    const char *found = g_utf8_strchr(cyrillic, -1, g_unichar_toupper(letter));
    return found ? g_ascii_tolower(latin[g_utf8_pointer_to_offset(cyrillic, found)]) : '\0';
}

static bool is_passed_over(gunichar c)
{
    return g_unichar_type(c) == G_UNICODE_FORMAT || g_utf8_strchr("'`’ʼ", -1, c);
}

static bool is_letter(gunichar c)
{
    return letter_is_alpha(c) &&
           (letter_is_plain(c) || g_unichar_type(c) != G_UNICODE_MODIFIER_LETTER);
}

static const char *find_end(const char *at, bool *is_cyrillic)
{
    for (; *at; at = g_utf8_next_char(at)) {
        gunichar c = letter_at(at);
        if (is_letter(c))
            *is_cyrillic = *is_cyrillic || g_unichar_get_script(c) == G_UNICODE_SCRIPT_CYRILLIC;
        else if (!g_unichar_ismark(c) && !is_passed_over(c))
            break;
    }
    return at;
}

/* A breve makes Й of И, but a stress leaves a letter what it is. */
static void add_mark(gunichar *letter, gunichar mark)
{
    gunichar composed;
    if (mark != COMBINING_GRAVE && mark != COMBINING_ACUTE &&
        g_unichar_compose(*letter, mark, &composed))
        *letter = composed;
}

static NameWord read_word(const char *start, gunichar *letters)
{
    bool is_cyrillic = false;
    NameWord word = {start, find_end(start, &is_cyrillic), letters};
    for (const char *at = start; at < word.end; at = g_utf8_next_char(at)) {
        gunichar c = letter_at(at);
        if (is_letter(c)) {
            gunichar twin = is_cyrillic ? cyrillic_twin(c) : 0;
            word.has_look_alike |= twin != 0;
            word.has_small_letter = word.has_small_letter || g_unichar_islower(c);
            letters[word.length++] = letter_upper(twin ? twin : c);
        } else if (word.length > 0) {
            add_mark(&letters[word.length - 1], c);
        }
    }
    return word;
}

NameWords *name_words_new(const char *name)
{
    NameWords *words = g_new0(NameWords, 1);
    words->text = letters_decompose(name);
    size_t most_letters = strlen(words->text);
    words->letters = g_new(gunichar, most_letters + 1);
    words->words = g_new(NameWord, most_letters / 2 + 1);

    gunichar *unused = words->letters;
    for (const char *at = words->text; *at;) {
        if (!is_letter(letter_at(at))) {
            at = g_utf8_next_char(at);
            continue;
        }
        NameWord word = read_word(at, unused);
        words->words[words->count++] = word;
        unused += word.length;
        at = word.end;
    }
    return words;
}

void name_words_free(NameWords *words)
{
    if (!words)
        return;
    g_free(words->text);
    g_free(words->letters);
    g_free(words->words);
    g_free(words);
}

bool name_word_is_two_initials(const NameWords *words, const NameWord *word)
{
    if (word->length != 2 || word->has_small_letter)
        return false;
    for (int i = 0; i < words->count; i++)
        if (words->words[i].has_small_letter)
            return true;
    return false;
}
