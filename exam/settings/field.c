#include "exam/settings/field.h"

#include "base/append.h"
#include "base/error.h"
#include "exam/settings/parse.h"

#define MEMBER(type, field, object) ((type *)((char *)(object) + (field)->offset))

static bool read_integer(const Field *field, const char *text, gint64 *integer, GError **error)
{
    return g_ascii_string_to_signed(text, 10, field->min, field->max, integer, NULL) ||
           FAIL(error, "field.not-integer", ARG("name", field->name), ARG("text", text),
                ARG("min", field->min), ARG("max", field->max));
}

static bool read_real(const Field *field, const char *text, double *real, GError **error)
{
    return (parse_real(text, real) && *real >= (double)field->min && *real <= (double)field->max) ||
           FAIL(error, "field.not-number", ARG("name", field->name), ARG("text", text),
                ARG("min", field->min), ARG("max", field->max));
}

static bool read_word(const Field *field, const char *text, int *index, GError **error)
{
    for (*index = 0; field->words[*index]; (*index)++)
        if (ini_key_equal(field->words[*index], text))
            return true;
    g_autofree char *known = g_strjoinv(", ", (char **)field->words);
    return FAIL(error, "field.not-word", ARG("name", field->name), ARG("text", text),
                ARG("known", known));
}

static bool says(const char *key, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *lower = g_utf8_strdown(valid, -1);
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        g_auto(GStrv) words = parse_list(wording_phrase(wording_builtin(language), key));
        if (g_strv_contains((const char *const *)words, lower))
            return true;
    }
    return false;
}

static bool read_switch(const Field *field, const char *text, bool *on, GError **error)
{
    *on = says("field.yes", text);
    return *on || says("field.no", text) ||
           FAIL(error, "field.not-switch", ARG("name", field->name), ARG("text", text));
}

static bool read_numbers(const Field *field, const char *text, Numbers *numbers, GError **error)
{
    g_auto(GStrv) words = parse_list(text);
    guint count = g_strv_length(words);
    if (count == 0 || count > NUMBERS_MAX)
        return FAIL(error, "field.count", ARG("name", field->name), ARG("count", count),
                    ARG("max", NUMBERS_MAX));
    numbers->count = (int)count;
    for (guint i = 0; i < count; i++)
        if (!read_integer(field, words[i], &numbers->at[i], error))
            return false;
    return true;
}

static bool read_dimensions(const Field *field, const char *text, gint64 *sizes, GError **error)
{
    g_autoptr(GString) spaced = g_string_new(text);
    for (const char *const *times = WORDS("x", "X", "*", "×", "х", "Х"); *times; times++)
        g_string_replace(spaced, *times, " x ", 0);
    /* Sizes are joined by the sign, or by spaces and commas alone. */
    g_auto(GStrv) words = parse_list(spaced->str);
    guint step = strchr(spaced->str, 'x') ? 2 : 1, length = g_strv_length(words);
    guint count = (length + step - 1) / step;

    bool shaped = count >= 1 && count <= 3 && length == count * step - (step - 1);
    for (guint i = 1; shaped && step == 2 && i < length; i += 2)
        shaped = g_str_equal(words[i], "x");
    if (!shaped)
        return FAIL(error, "field.not-dimensions", ARG("name", field->name), ARG("text", text));

    for (guint i = 0; i < 3; i++) {
        sizes[i] = 1;
        if (i < count && !read_integer(field, words[i * step], &sizes[i], error))
            return false;
    }
    return true;
}

static bool read_field(const Field *field, void *object, const char *text, GError **error)
{
    switch (field->type) {
    case FIELD_INTEGER:
        return read_integer(field, text, MEMBER(gint64, field, object), error);
    case FIELD_REAL:
        return read_real(field, text, MEMBER(double, field, object), error);
    case FIELD_WORD:
        return read_word(field, text, MEMBER(int, field, object), error);
    case FIELD_SWITCH:
        return read_switch(field, text, MEMBER(bool, field, object), error);
    case FIELD_NUMBERS:
        return read_numbers(field, text, MEMBER(Numbers, field, object), error);
    case FIELD_DIMENSIONS:
        return read_dimensions(field, text, MEMBER(gint64, field, object), error);
    case FIELD_TEXT:
        g_free(*MEMBER(char *, field, object));
        *MEMBER(char *, field, object) = g_strdup(text);
        return true;
    }
    g_assert_not_reached();
}

static void unset(const Field *field, void *object)
{
    switch (field->type) {
    case FIELD_INTEGER:
    case FIELD_DIMENSIONS:
        *MEMBER(gint64, field, object) = UNSET;
        break;
    case FIELD_REAL:
        *MEMBER(double, field, object) = UNSET;
        break;
    case FIELD_WORD:
        *MEMBER(int, field, object) = UNSET;
        break;
    case FIELD_SWITCH:
        *MEMBER(bool, field, object) = false;
        break;
    case FIELD_TEXT:
        *MEMBER(char *, field, object) = NULL;
        break;
    case FIELD_NUMBERS:
        MEMBER(Numbers, field, object)->count = 0;
        break;
    }
}

void fields_init(const Field *fields, void *object)
{
    for (const Field *field = fields; field->name; field++) {
        unset(field, object);
        if (field->fallback && !read_field(field, object, field->fallback, NULL))
            g_error("the fallback of %s does not parse", field->name);
    }
}

void *fields_new(const Field *fields, size_t size)
{
    void *object = g_malloc0(size);
    fields_init(fields, object);
    return object;
}

void fields_clear(const Field *fields, void *object)
{
    for (const Field *field = fields; field->name; field++)
        if (field->type == FIELD_TEXT)
            g_clear_pointer(MEMBER(char *, field, object), g_free);
}

const Field *fields_find(const Field *fields, const char *name)
{
    const Field *alike = NULL; /* a task file may have both n and N */
    for (const Field *field = fields; field->name; field++) {
        if (g_str_equal(field->name, name))
            return field;
        alike = ini_key_equal(field->name, name) ? field : alike;
    }
    return alike;
}

static bool fail_unknown(const Field *fields, const char *const *others, const char *name,
                         GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const char *const *other = others; other && *other; other++)
        g_ptr_array_add(names, (void *)*other);
    for (const Field *field = fields; field->name; field++)
        g_ptr_array_add(names, (void *)field->name);
    g_ptr_array_add(names, NULL);
    return parse_fail_unknown("field.unknown", name, (const char *const *)names->pdata, error);
}

bool fields_set(const Field *fields, void *object, const char *name, const char *text,
                GError **error)
{
    const Field *field = fields_find(fields, name);
    return field ? read_field(field, object, text, error) : fail_unknown(fields, NULL, name, error);
}

static bool is_among(const char *const *names, const char *name)
{
    for (; names && *names; names++)
        if (ini_key_equal(*names, name))
            return true;
    return false;
}

bool fields_read_section(const Field *fields, void *object, const Ini *ini,
                         const IniSection *section, const char *const *others, GError **error)
{
    for (guint i = 0; section && i < section->entries->len; i++) {
        const IniEntry *entry = &g_array_index(section->entries, IniEntry, i);
        if (is_among(others, entry->key))
            continue;
        const Field *field = fields_find(fields, entry->key);
        if (!(field ? read_field(field, object, entry->value, error)
                    : fail_unknown(fields, others, entry->key, error)))
            return ini_locate(ini, entry->line, error);
    }
    return true;
}

static json_t *numbers_to_json(const Numbers *numbers)
{
    json_t *array = json_array();
    for (int i = 0; i < numbers->count; i++)
        json_array_append_new(array, json_integer(numbers->at[i]));
    return array;
}

static bool is_set(const Field *field, const void *object)
{
    switch (field->type) {
    case FIELD_INTEGER:
    case FIELD_DIMENSIONS:
        return *MEMBER(const gint64, field, object) != UNSET;
    case FIELD_REAL:
        return *MEMBER(const double, field, object) != UNSET;
    case FIELD_WORD:
        return *MEMBER(const int, field, object) != UNSET;
    case FIELD_SWITCH: /* a "no" must be told, or the fallback would come back */
        return *MEMBER(const bool, field, object) || field->fallback;
    case FIELD_TEXT:
        return *MEMBER(char *const, field, object);
    case FIELD_NUMBERS:
        return MEMBER(const Numbers, field, object)->count > 0;
    }
    g_assert_not_reached();
}

static char *dimensions_text(const gint64 *sizes)
{
    return g_strdup_printf("%" G_GINT64_FORMAT "x%" G_GINT64_FORMAT "x%" G_GINT64_FORMAT, sizes[0],
                           sizes[1], sizes[2]);
}

static json_t *to_json(const Field *field, const void *object)
{
    switch (field->type) {
    case FIELD_INTEGER:
        return json_integer(*MEMBER(const gint64, field, object));
    case FIELD_DIMENSIONS: {
        g_autofree char *text = dimensions_text(MEMBER(const gint64, field, object));
        return json_string(text);
    }
    case FIELD_REAL:
        return json_quantity(*MEMBER(const double, field, object));
    case FIELD_WORD:
        return json_string(field->words[*MEMBER(const int, field, object)]);
    case FIELD_SWITCH:
        return json_string(*MEMBER(const bool, field, object) ? "yes" : "no");
    case FIELD_TEXT:
        return json_text(*MEMBER(char *const, field, object));
    case FIELD_NUMBERS:
        return numbers_to_json(MEMBER(const Numbers, field, object));
    }
    g_assert_not_reached();
}

bool fields_check_required(const Field *fields, const void *object, GError **error)
{
    for (const Field *field = fields; field->name; field++)
        if (field->required && !is_set(field, object))
            return FAIL(error, "field.missing", ARG("name", field->name));
    return true;
}

json_t *fields_to_json(const Field *fields, const void *object)
{
    json_t *json = json_object();
    for (const Field *field = fields; field->name; field++)
        if (is_set(field, object))
            json_object_set_new_nocheck(json, field->name, to_json(field, object));
    return json;
}

static void append_json(GString *out, const Field *field, const void *object)
{
    if (field->type == FIELD_INTEGER) {
        append_integer(out, *MEMBER(const gint64, field, object));
    } else if (field->type == FIELD_NUMBERS) {
        const Numbers *numbers = MEMBER(const Numbers, field, object);
        for (int i = 0; i < numbers->count; i++)
            append_integer(g_string_append_c(out, i == 0 ? '[' : ','), numbers->at[i]);
        g_string_append_c(out, ']');
    } else {
        g_autoptr(json_t) value = to_json(field, object);
        g_autofree char *text = json_print(value);
        append_string(out, text);
    }
}

char *fields_print(const Field *fields, const void *object)
{
    GString *out = g_string_new("{");
    for (const Field *field = fields; field->name; field++) {
        if (!is_set(field, object))
            continue;
        append_string(out, out->len > 1 ? ",\"" : "\"");
        append_string(out, field->name);
        append_string(out, "\":");
        append_json(out, field, object);
    }
    return g_string_free(g_string_append_c(out, '}'), FALSE);
}

/* As a user would type it: a number with no exponent, and a list with no brackets. */
static char *text_of(const json_t *value)
{
    if (json_is_string(value))
        return g_strdup(json_string_value(value));
    if (json_is_real(value))
        return g_strdup_printf("%.30f", json_real_value(value));
    return g_strdelimit(json_print(value), "[]", ' ');
}

bool fields_from_json(const Field *fields, void *object, const json_t *json, GError **error)
{
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)json, name, value) {
        g_autofree char *text = text_of(value);
        if (!fields_set(fields, object, name, text, error))
            return false;
    }
    return true;
}

/* One with no name for what a template cannot show. `texts` keeps a text that is made for it. */
static Arg to_arg(const Field *field, const void *object, GPtrArray *texts)
{
    switch (field->type) {
    case FIELD_INTEGER:
        return ARG(field->name, *MEMBER(const gint64, field, object));
    case FIELD_DIMENSIONS: {
        char *text = dimensions_text(MEMBER(const gint64, field, object));
        g_ptr_array_add(texts, text);
        return ARG(field->name, text);
    }
    case FIELD_REAL:
        return ARG(field->name, *MEMBER(const double, field, object));
    case FIELD_WORD:
        return ARG(field->name, field->words[*MEMBER(const int, field, object)]);
    case FIELD_SWITCH:
        return *MEMBER(const bool, field, object) ? ARG(field->name, "yes") : (Arg){0};
    case FIELD_TEXT:
        return ARG(field->name, *MEMBER(char *const, field, object));
    case FIELD_NUMBERS:
        return (Arg){0};
    }
    g_assert_not_reached();
}

void fields_add(const Field *fields, const void *object, const Wording *wording, Doc *parent,
                const char *key, const Arg *args)
{
    g_autoptr(GArray) all = g_array_sized_new(TRUE, FALSE, sizeof(Arg), 32);
    for (const Arg *arg = args; arg->name; arg++)
        g_array_append_vals(all, arg, 1);

    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (const Field *field = fields; field->name; field++) {
        Arg arg = is_set(field, object) ? to_arg(field, object, texts) : (Arg){0};
        if (arg.name)
            g_array_append_val(all, arg);
    }
    wording_add(wording, parent, key, (const Arg *)all->data);
}
