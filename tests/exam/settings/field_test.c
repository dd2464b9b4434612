#include "exam/settings/field.h"

#include "tests/support/test.h"

typedef struct {
    gint64 count, size[3];
    double share;
    enum { MODE_FAST, MODE_VERY_SLOW } mode;
    bool on, on_by_default;
    char *note;
    Numbers words;
} Sample;

static const Field fields[] = {
    {"sm-count", FIELD_INTEGER, offsetof(Sample, count), 0, 64, .required = true},
    {"size", FIELD_DIMENSIONS, offsetof(Sample, size), 1, 1024},
    {"share", FIELD_REAL, offsetof(Sample, share), 0, 100},
    {"mode", FIELD_WORD, offsetof(Sample, mode), .words = WORDS("fast", "very-slow")},
    {"on", FIELD_SWITCH, offsetof(Sample, on)},
    {"shown", FIELD_SWITCH, offsetof(Sample, on_by_default), .fallback = "yes"},
    {"note", FIELD_TEXT, offsetof(Sample, note)},
    {"words", FIELD_NUMBERS, offsetof(Sample, words), 1, 99},
    {0},
};

static const struct {
    const char *name, *text;
    const char *json; /* or else the error */
} values[] = {
    {"SM_count", "0", "0"},
    {"sm-count", "64", "64"},
    {"sm-count", "65", "expected a whole number from 0 to 64, not \"65\""},
    {"sm-count", "-1", "expected a whole number"},
    {"sm-count", "0x10", "expected a whole number"},
    {"sm-count", "99999999999999999999", "expected a whole number"},
    {"sm-count", "", "expected a whole number"},
    {"sm-cont", "1", "did you mean sm-count?"},
    {"share", "12,5", "12.5"},
    {"share", "inf", "expected a number from 0 to 100"},
    {"share", "100.01", "expected a number from 0 to 100"},
    {"mode", "Very_Slow", "\"very-slow\""},
    {"mode", "very", "expected one of fast, very-slow"},
    {"on", "ДА", "\"yes\""},
    {"on", "maybe", "expected yes or no"},
    {"on", "\xD0", "expected yes or no"},
    {"note", "[a]", "\"[a]\""},
    {"words", "1, 2;3\u00A04", "[1,2,3,4]"},
    {"words", "1 0", "from 1 to 99, not \"0\""},
    {"words", "1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9 1 2 3 4 5 6", "there are 33"},
    {"size", "8", "\"8x1x1\""},
    {"size", "8 × 4х2", "\"8x4x2\""},
    {"size", "(8, 4)", "\"8x4x1\""},
    {"size", "8x", "expected one to three sizes"},
    {"size", "8 4x2", "expected one to three sizes"},
    {"size", "1x2x3x4", "expected one to three sizes"},
    {"size", "8x0", "from 1 to 1024, not \"0\""},
};

TEST_ROWS(text_is_read_or_refused, G_N_ELEMENTS(values))
{
    Sample sample;
    fields_init(fields, &sample);
    g_autoptr(GError) error = NULL;
    if (!fields_set(fields, &sample, values[row].name, values[row].text, &error)) {
        ck_assert(!json_loads(values[row].json, JSON_DECODE_ANY, NULL));
        assert_error(error, values[row].json);
        return;
    }
    g_autoptr(json_t) json = fields_to_json(fields, &sample);
    g_autofree char *printed =
        json_print(json_object_get(json, fields_find(fields, values[row].name)->name));
    ck_assert_str_eq(printed, values[row].json);
    fields_clear(fields, &sample);
}

TEST(a_required_field_must_be_given)
{
    g_autofree Sample *sample = fields_new(fields, sizeof *sample);
    g_autoptr(GError) error = NULL;
    ck_assert(!fields_check_required(fields, sample, &error));
    assert_error(error, "sm-count is not given");
    sample->count = 0;
    ck_assert(fields_check_required(fields, sample, NULL));
}

TEST(a_section_is_read_around_the_keys_of_others)
{
    g_autoptr(Ini) ini = ini_parse("a.ini", "[a]\nKind = x\nsm_count = 3\nknd = y", NULL);
    g_autofree Sample *sample = fields_new(fields, sizeof *sample);
    g_autoptr(GError) error = NULL;
    ck_assert(fields_read_section(fields, sample, ini, NULL, NULL, NULL));
    ck_assert(
        !fields_read_section(fields, sample, ini, ini_section(ini, "a"), WORDS("kind"), &error));
    assert_error(error, "a.ini:4: \"knd\" is not known here; did you mean kind?");
    ck_assert_int_eq(sample->count, 3);
}

static Sample random_sample(GRand *random)
{
    Sample sample = {.note = "я, [1]"};
    sample.count = g_rand_int_range(random, UNSET, 65);
    for (int i = 0; i < 3; i++)
        sample.size[i] = g_rand_int_range(random, 1, 1025);
    sample.share = g_rand_int_range(random, 0, 101);
    sample.share /= 1 << g_rand_int_range(random, 0, 20);
    sample.mode = g_rand_int_range(random, UNSET, 2);
    sample.on = g_rand_boolean(random);
    sample.on_by_default = g_rand_boolean(random);
    sample.words.count = g_rand_int_range(random, 0, NUMBERS_MAX + 1);
    for (int i = 0; i < sample.words.count; i++)
        sample.words.at[i] = g_rand_int_range(random, 1, 100);
    return sample;
}

TEST(any_struct_comes_back_from_json)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 500; round++) {
        Sample sample = random_sample(random);
        g_autoptr(json_t) json = fields_to_json(fields, &sample);
        g_autofree Sample *copy = fields_new(fields, sizeof *copy);
        g_autoptr(GError) error = NULL;
        fields_from_json(fields, copy, json, &error);
        assert_ok(error);
        ck_assert(copy->count == sample.count && copy->mode == sample.mode);
        ck_assert(copy->on == sample.on && copy->on_by_default == sample.on_by_default);
        ck_assert_double_eq_tol(copy->share, sample.share, 1e-12);
        ck_assert_str_eq(copy->note, sample.note);
        ck_assert_mem_eq(copy->size, sample.size, sizeof sample.size);
        ck_assert_int_eq(copy->words.count, sample.words.count);
        ck_assert_mem_eq(copy->words.at, sample.words.at, sizeof sample.words.at);
        fields_clear(fields, copy);
    }
}

TEST(any_struct_is_printed_as_jansson_prints_it)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 500; round++) {
        Sample sample = random_sample(random);
        sample.note = (char *[]){NULL, "", "\"я\"\\\n\t", "\xD0"}[round % 4];
        g_autoptr(json_t) json = fields_to_json(fields, &sample);
        g_autofree char *ours = fields_print(fields, &sample), *theirs = json_print(json);
        ck_assert_str_eq(ours, theirs);
    }
    g_autofree char *none = fields_print(&(Field){0}, NULL);
    ck_assert_str_eq(none, "{}");
}

TEST(each_field_that_is_set_is_a_value_of_the_template)
{
    const Field named[] = {
        {"file", FIELD_DIMENSIONS, offsetof(Sample, size)},
        {"line", FIELD_REAL, offsetof(Sample, share)},
        {"cause", FIELD_SWITCH, offsetof(Sample, on), .fallback = "yes"},
        {0},
    };
    g_autoptr(Wording) wording = wording_new(LANGUAGE_RU);
    ck_assert(wording_override(wording, "place.txt",
                               "@line {{file}} {{line}}{{#cause}} on{{/cause}};", NULL));
    g_autoptr(Doc) doc = doc_new();
    FIELDS_ADD(named, (&(Sample){.size = {8, 4, 1}, .share = 12.5, .on = true}), wording, doc,
               "place.line");
    FIELDS_ADD(named, (&(Sample){.size = {2, 1, 1}, .share = 50}), wording, doc, "place.line");
    g_autofree char *text = doc_plain_text(doc);
    ck_assert_str_eq(text, "8x4x1 12,5 on;2x1x1 50;");
}
