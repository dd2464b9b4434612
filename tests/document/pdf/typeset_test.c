#include "document/pdf/typeset.h"

#include "tests/support/test.h"

/* Of its size, by the font's own table. */
#define MONO_LETTER_WIDTH (1233.0 / 2048)

static const double sizes[] = {1, 6.5, 10, 18, 200};

TEST_ROWS(a_line_is_as_wide_as_its_letters_at_any_size, G_N_ELEMENTS(sizes))
{
    double letter = sizes[row] * MONO_LETTER_WIDTH;
    const TextBlock *block =
        typeset_text(typeset_begin(NULL), "нить и варп", (TextSpec){sizes[row], DOC_MONO});
    ck_assert_double_eq_tol(block->width, 11 * letter, letter / 100);
    const GArray *glyphs = block->lines->glyphs;
    ck_assert_double_eq_tol(g_array_index(glyphs, Glyph, glyphs->len - 1).x, 10 * letter,
                            letter / 100);
}

TEST_ROWS(a_line_breaks_at_the_width_at_any_size, G_N_ELEMENTS(sizes))
{
    double letter = sizes[row] * MONO_LETTER_WIDTH;
    Typesetter *typesetter = typeset_begin(NULL);
    TextSpec roomy = {sizes[row], DOC_MONO, 11.2 * letter};
    TextSpec tight = {sizes[row], DOC_MONO, 10.8 * letter};
    ck_assert_int_eq(typeset_text(typesetter, "нить и варп", roomy)->line_count, 1);
    ck_assert_int_eq(typeset_text(typesetter, "нить и варп", tight)->line_count, 2);
}

static const struct {
    const char *text;
    int lines;
} hyphenated[] = {
    {"W5WJG-VZW3Q", 1}, {"2024-ИУ-000101", 1},  {"ИУ7-М41Б(ин) ГП-1", 2},
    {"-5", 1},          {"Варпова-Блочная", 2}, {"16-байтовый", 2},
};

TEST_ROWS(a_word_breaks_at_its_hyphen_and_a_code_does_not, G_N_ELEMENTS(hyphenated))
{
    TextSpec spec = {10, DOC_PLAIN, TYPESET_NARROWEST};
    ck_assert_int_eq(typeset_text(typeset_begin(NULL), hyphenated[row].text, spec)->line_count,
                     hyphenated[row].lines);
}
