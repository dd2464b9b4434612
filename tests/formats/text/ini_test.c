#include "formats/text/ini.h"

#include "tests/support/test.h"

TEST(entries_keep_their_text_and_their_lines)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Ini) ini =
        ini_parse("a.ini",
                  "# a\n; b\n[ Task \t 1 ]\n\u00A0Sm_Warps\u00A0= a = b # c; d \n\n"
                  "quoted = \" я \" # \"c\"\nempty =\nquote = \"\n[ШКАЛА]",
                  &error);
    assert_ok(error);
    const IniSection *task = ini_section(ini, "task 1");
    ck_assert_int_eq(task->line, 3);
    ck_assert_str_eq(ini_entry(task, "sm-warps")->value, "a = b # c; d");
    ck_assert_str_eq(ini_entry(task, "quoted")->value, " я ");
    ck_assert_int_eq(ini_entry(task, "quoted")->line, 6);
    ck_assert_str_eq(ini_entry(task, "empty")->value, "");
    ck_assert_str_eq(ini_entry(task, "quote")->value, "\"");
    ck_assert_uint_eq(ini_section(ini, "шкала")->entries->len, 0);
    ck_assert(!ini_entry(task, "sm") && !ini_entry(ini_section(ini, "task 2"), "quoted"));
}

TEST(quotes_inside_a_value_stay)
{
    g_autoptr(Ini) ini = ini_parse("a.ini", "[a]\nb = \"CUDA\" и \"OpenCL\"", NULL);
    ck_assert_str_eq(ini_entry(ini_section(ini, "a"), "b")->value, "\"CUDA\" и \"OpenCL\"");
}

static const struct {
    const char *text, *error;
} mistakes[] = {
    {"\n[a", "a.ini:2: a section's name must end with ]"},
    {"[a] # b", ":1: a section's name must end with ]"},
    {"[a]\nb", ":2: expected \"name = value\""},
    {"[a]\n= b", ":2: expected \"name = value\""},
    {"b = 1", ":1: \"b\" stands before the first [section]"},
    {"[a]\n[b]\n[ A ]", ":3: \"a\" is given twice; the first is on line 1"},
    {"[a]\nb-c = 1\nB_C = 1", ":3: \"B_C\" is given twice; the first is on line 2"},
};

TEST_ROWS(a_mistake_gives_its_line, G_N_ELEMENTS(mistakes))
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(ini_parse("a.ini", mistakes[row].text, &error));
    assert_error(error, mistakes[row].error);
}

TEST_ROWS(an_endless_file_is_refused, 2)
{
    g_autoptr(GString) text = g_string_new("[a]\n");
    for (int i = 0; i < 200000; i++)
        g_string_append_printf(text, row ? "[s%d]\n" : "k%d = 1\n", i);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(ini_parse("a.ini", text->str, &error));
    assert_error(error, ":5001: there are more than 5000 lines");
}

TEST(random_values_come_back)
{
    static const char *const pieces[] = {"я", " ", "=", "#", ";", "[", "]", "\\", "z", "1,5", "\t"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 2000; round++) {
        g_autoptr(GString) value = g_string_new(NULL);
        for (int left = g_rand_int_range(random, 0, 12); left > 0; left--)
            g_string_append(value, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autofree char *text =
            g_strdup_printf("[a]\nbare=%s\nquoted = \"%s\"", value->str, value->str);
        g_autoptr(Ini) ini = ini_parse("a.ini", text, NULL);
        ck_assert_str_eq(ini_entry(ini_section(ini, "a"), "quoted")->value, value->str);
        ck_assert_str_eq(ini_entry(ini_section(ini, "a"), "bare")->value, g_strstrip(value->str));
    }
}
