#include "formats/pdf/pdf_piece.h"

#include "base/letters.h"

#include <math.h>

/* Word takes its bullets from the Symbol and Wingdings fonts, which have no Unicode. */
#define BULLETS "•◦▪●‣\uF0B7\uF0A7\uF0D8\uF0FC\uF02D"

PdfPiece *piece_new(PdfPiece like, const char *text)
{
    like.text = g_string_new(text);
    return g_memdup2(&like, sizeof like);
}

void piece_free(PdfPiece *piece)
{
    if (!piece)
        return;
    g_string_free(piece->text, TRUE);
    g_free(piece);
}

GPtrArray *piece_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)piece_free);
}

bool piece_level_with(const PdfPiece *a, const PdfPiece *b)
{
    return a->page == b->page && fabs(a->middle - b->middle) < 0.65 * MAX(a->size, b->size);
}

size_t piece_bullet_length(const PdfPiece *piece)
{
    const char *text = piece->text->str;
    bool has_bullet = letter_is_one_of(text, BULLETS);
    return has_bullet ? (size_t)(g_utf8_next_char(text) - text) : 0;
}

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " ");
}

/* What follows "1.", "1.2:", "b)" or a dash at the start of a text; NULL if there is none. */
static const char *after_label(const char *text)
{
    const char *end = text + strspn(text, "0123456789.");
    if (g_ascii_isdigit(*text) && (*end == ')' || *end == ':'))
        return end + 1;
    if (g_ascii_isdigit(*text))
        return end[-1] == '.' ? end : NULL;
    if (!*text)
        return NULL;
    gunichar first = g_utf8_get_char(text);
    end = g_utf8_next_char(text);
    if (g_unichar_isalpha(first) && *end == ')')
        return end + 1;
    return g_utf8_strchr("-–", -1, first) && *end == ' ' ? end : NULL;
}

bool piece_is_item_label(const PdfPiece *piece)
{
    size_t bullet = piece_bullet_length(piece);
    const char *rest = bullet ? piece->text->str + bullet : after_label(piece->text->str);
    return rest && !*skip_spaces(rest);
}

/* "1.2 Banks", unlike "12.5 %". */
static bool starts_with_section_number(const char *text)
{
    bool numbered = g_ascii_isdigit(text[0]) && text[1] == '.' && g_ascii_isdigit(text[2]);
    return numbered && text[3] == ' ' && text[4] != '%';
}

static bool starts_with_heading(const char *text)
{
    const char *end = text;
    while (g_unichar_isalpha(g_utf8_get_char(end)))
        end = g_utf8_next_char(end);
    end = skip_spaces(end);
    bool numbered = g_ascii_isdigit(*end) || g_str_has_prefix(end, "№");
    return (end > text && *end == ':') || g_str_has_prefix(text, "№") ||
           (numbered && g_unichar_isupper(g_utf8_get_char(text)));
}

bool piece_starts_paragraph(const PdfPiece *piece)
{
    const char *text = skip_spaces(piece->text->str);
    return piece_bullet_length(piece) || after_label(text) || starts_with_section_number(text) ||
           starts_with_heading(text);
}
