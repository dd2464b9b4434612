#include "formats/office/list_number.h"

#include "formats/office/xml_reader.h"

static void append_roman(GString *out, int number, bool capital)
{
    static const char *const numerals[] = {"c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"};
    static const int values[] = {100, 90, 50, 40, 10, 9, 5, 4, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        for (; number >= values[i]; number -= values[i])
            for (const char *letter = numerals[i]; *letter; letter++)
                g_string_append_c(out, capital ? g_ascii_toupper(*letter) : *letter);
}

/* After the last letter come doubled ones. */
static void append_letter(GString *out, int number, const char *alphabet, bool capital)
{
    long size = g_utf8_strlen(alphabet, -1);
    gunichar letter = g_utf8_get_char(g_utf8_offset_to_pointer(alphabet, (number - 1) % size));
    for (long i = 0; i <= (number - 1) / size; i++)
        g_string_append_unichar(out, capital ? g_unichar_toupper(letter) : letter);
}

void list_number_append(GString *out, int number, const char *format)
{
    const int last_spelled = 399;
    bool spelled = number >= 1 && number <= last_spelled;
    bool capital = xml_name_in(format, "upperRoman upperLetter russianUpper");
    if (spelled && g_str_has_suffix(format, "Roman"))
        append_roman(out, number, capital);
    else if (spelled && g_str_has_suffix(format, "Letter"))
        append_letter(out, number, "abcdefghijklmnopqrstuvwxyz", capital);
    else if (spelled && g_str_has_prefix(format, "russian"))
        append_letter(out, number, "абвгдежзиклмнопрстуфхцчшщыэюя", capital);
    else if (!xml_name_in(format, "none bullet"))
        g_string_append_printf(out, g_str_equal(format, "decimalZero") ? "%02d" : "%d", number);
}

const char *list_number_format(const char *first)
{
    static const struct {
        const char *first, *format;
    } formats[] = {
        {"a", "lowerLetter"},  {"A", "upperLetter"},  {"i", "lowerRoman"},   {"I", "upperRoman"},
        {"а", "russianLower"}, {"А", "russianUpper"}, {"01", "decimalZero"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_str_has_prefix(first, formats[i].first))
            return formats[i].format;
    return "decimal";
}
