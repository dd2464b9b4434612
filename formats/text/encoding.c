#include "formats/text/encoding.h"

#include <math.h>

#include "base/error.h"

enum { SAMPLE_BYTES = 32 * 1024, END_OF_DOS_FILE = 0x1A };

static const char *marked_encoding(const char *bytes, size_t size, size_t *mark_size)
{
    static const struct {
        const char *mark;
        size_t size;
        const char *encoding;
    } marks[] = {
        {"\xEF\xBB\xBF", 3, "UTF-8"},
        {"\xFF\xFE\0\0", 4, "UTF-32LE"},
        {"\xFF\xFE", 2, "UTF-16LE"},
        {"\xFE\xFF", 2, "UTF-16BE"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        if (size >= marks[i].size && memcmp(bytes, marks[i].mark, marks[i].size) == 0) {
            *mark_size = marks[i].size;
            return marks[i].encoding;
        }
    }
    return NULL;
}

/* In UTF-16 the high byte of a Latin or Cyrillic letter is 0 or 4, which other text never has. */
static const char *unmarked_utf16(const char *bytes, size_t size)
{
    size_t high[2] = {0};
    size = MIN(size, SAMPLE_BYTES);
    for (size_t i = 0; i < size; i++)
        high[i % 2] += bytes[i] == 0 || bytes[i] == 4;
    if (high[1] > size / 3 && 4 * high[0] < high[1])
        return "UTF-16LE";
    return high[0] > size / 3 && 4 * high[1] < high[0] ? "UTF-16BE" : NULL;
}

static bool is_binary(const char *bytes, size_t size)
{
    size_t controls = 0;
    for (size_t i = 0; i < size; i++) {
        guchar byte = bytes[i];
        if (byte == 0)
            return true;
        controls += byte < ' ' && !strchr("\t\n\v\f\r\x1A", byte);
    }
    return controls > 1 + size / 100;
}

static bool is_russian(gunichar c)
{
    return (c >= 0x410 && c <= 0x44F) || c == 0x401 || c == 0x451;
}

/* True for damaged UTF-8 too, which any one-byte encoding would turn into nonsense. Russian in one
 * of those makes a valid sequence here and there, but never three letters running. */
static bool is_meant_as_utf8(const char *bytes, size_t size)
{
    size_t broken = 0, likely = 0;
    int letters_running = 0;
    for (const char *at = bytes, *end = bytes + size; at < end;) {
        gunichar c = g_utf8_get_char_validated(at, end - at);
        bool valid = c < (gunichar)-2;
        letters_running = is_russian(c) ? letters_running + 1 : 0;
        if (letters_running == 3)
            return true;
        broken += !valid;
        likely += is_russian(c) || (c >= 0xA0 && c <= 0xFF) || (c >= 0x2010 && c <= 0x2122);
        at = valid ? g_utf8_next_char(at) : at + 1;
    }
    return broken <= likely;
}

static bool is_consonant(gunichar small)
{
    return is_russian(small) && !g_utf8_strchr("аеёиоуыэюяйъь", -1, small);
}

/* Russian has й only after a vowel or first, and ъ, ы and ь only after a consonant. */
static bool may_follow(gunichar small, gunichar before)
{
    if (small == u'й')
        return !is_consonant(before);
    return (small != u'ъ' && small != u'ы' && small != u'ь') || is_consonant(before);
}

/* The logarithm of how likely the text is as Russian, give or take a constant. */
static double russian_score(const char *text)
{
    /* From а to я, in a thousand letters of ordinary text. */
    static const guint8 frequency[] = {80, 16, 45, 17,  30, 85, 9,  16, 74, 12, 35,
                                       44, 32, 67, 110, 28, 47, 55, 63, 26, 3,  10,
                                       5,  14, 7,  4,   1,  19, 17, 3,  6,  20};
    const double rare_sign = 0.5, no_text = -4, capital_after_small = -5, misspelt = -5;
    double score = 0;
    gunichar before = ' ';
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at), small = g_unichar_tolower(c);
        if (is_russian(c)) {
            score += small == 0x451 ? rare_sign : log(frequency[small - 0x430]);
            if (c != small && is_russian(before) && g_unichar_islower(before))
                score += capital_after_small;
            if (!may_follow(small, g_unichar_tolower(before)))
                score += misspelt;
        } else if (c >= 0x80) {
            bool typed = c == 0xA0 || c == 0xAB || c == 0xBB || c == 0x2116 || c == 0x2013 ||
                         c == 0x2014; /* no-break space, quotes, number sign, dashes */
            score += typed ? log(frequency[0]) / 2 : no_text;
        }
        before = c;
    }
    return score;
}

/* `favourite` wins unless another is clearly likelier. */
static const char *likeliest_one_byte(const char *bytes, size_t size, const char *favourite)
{
    static const char *const candidates[] = {"CP1251", "KOI8-R", "CP866"};
    const double head_start = 3;
    while (size > 1 && !(*bytes & 0x80) && !(bytes[1] & 0x80))
        bytes++, size--;

    const char *best = favourite;
    double best_score = -INFINITY;
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++) {
        g_autofree char *text =
            g_convert(bytes, MIN(size, SAMPLE_BYTES), "UTF-8", candidates[i], NULL, NULL, NULL);
        if (!text)
            continue;
        double score = russian_score(text) + head_start * g_str_equal(candidates[i], favourite);
        if (score > best_score) {
            best = candidates[i];
            best_score = score;
        }
    }
    return best;
}

static const char *guess(const char *bytes, size_t size)
{
    const char *wide = unmarked_utf16(bytes, size);
    if (wide || is_binary(bytes, size))
        return wide;
    if (g_utf8_validate_len(bytes, size, NULL) || is_meant_as_utf8(bytes, size))
        return "UTF-8";
    return likeliest_one_byte(bytes, size, "CP1251");
}

static void unify_line_ends(char *text)
{
    char *out = text;
    for (const char *at = text; *at; at++) {
        if (*at == '\r') {
            /* A Windows file that was converted to Windows line ends again has "\r\r\n". */
            at += at[1] == '\n' ? 1 : at[1] == '\r' && at[2] == '\n' ? 2 : 0;
            *out++ = '\n';
        } else if (*at != END_OF_DOS_FILE || at[1]) {
            *out++ = *at;
        }
    }
    *out = '\0';
}

static int line_after(const char *bytes, size_t size, const char *encoding)
{
    g_autofree char *text = g_convert(bytes, (gssize)size, "UTF-8", encoding, NULL, NULL, NULL);
    int line = 1;
    if (text)
        unify_line_ends(text);
    for (const char *at = text; at && *at; at++)
        line += *at == '\n';
    return line;
}

static bool convert(const char *bytes, size_t size, const char *encoding, char **text,
                    GError **error)
{
    g_autoptr(GError) cause = NULL;
    gsize read = 0, written = 0;
    *text = g_convert(bytes, (gssize)size, "UTF-8", encoding, &read, &written, &cause);
    if (cause && !g_error_matches(cause, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE))
        return FAIL(error, "input.unknown-encoding", ARG("encoding", encoding));
    if (cause || read < size)
        return FAIL(error, "input.bad-byte", ARG("line", line_after(bytes, read, encoding)),
                    ARG("encoding", encoding));
    if (is_binary(*text, written) || !g_utf8_validate_len(*text, written, NULL))
        return FAIL(error, "input.binary");
    return true;
}

const char *encoding_choose(const char *bytes, size_t size, const char *asked)
{
    const char *marked = marked_encoding(bytes, size, &(size_t){0});
    return marked ? marked : asked ? asked : guess(bytes, size);
}

char *encoding_decode(const char *bytes, size_t size, const char *encoding, GError **error)
{
    if (size == 0)
        return g_strdup("");
    size_t mark_size = 0;
    marked_encoding(bytes, size, &mark_size);
    encoding = encoding_choose(bytes, size, encoding);
    if (!encoding) {
        (void)FAIL(error, "input.binary");
        return NULL;
    }
    g_autofree char *text = NULL;
    if (!convert(bytes + mark_size, size - mark_size, encoding, &text, error))
        return NULL;
    unify_line_ends(text);
    return g_steal_pointer(&text);
}

char *encoding_decode_name(const char *name)
{
    size_t size = strlen(name);
    g_autofree char *text = NULL;
    if (!g_utf8_validate_len(name, size, NULL) && !is_meant_as_utf8(name, size))
        text = g_convert(name, -1, "UTF-8", likeliest_one_byte(name, size, "CP866"), 0, 0, NULL);
    if (!text)
        text = g_utf8_make_valid(name, -1);
    return g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
}
