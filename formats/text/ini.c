#include "formats/text/ini.h"

#include "base/error.h"
#include "base/limits.h"

static void entry_clear(void *data)
{
    IniEntry *entry = data;
    g_free(entry->key);
    g_free(entry->value);
}

static void section_free(void *data)
{
    IniSection *section = data;
    g_free(section->name);
    g_array_unref(section->entries);
    g_free(section);
}

void ini_free(Ini *ini)
{
    if (!ini)
        return;
    g_free(ini->path);
    g_ptr_array_unref(ini->sections);
    g_free(ini);
}

const IniSection *ini_section(const Ini *ini, const char *name)
{
    for (guint i = 0; i < ini->sections->len; i++) {
        const IniSection *section = ini->sections->pdata[i];
        if (g_str_equal(section->name, name))
            return section;
    }
    return NULL;
}

static char key_char(char c)
{
    return c == '_' ? '-' : g_ascii_tolower(c);
}

bool ini_key_equal(const char *a, const char *b)
{
    for (; key_char(*a) == key_char(*b); a++, b++)
        if (!*a)
            return true;
    return false;
}

const IniEntry *ini_entry(const IniSection *section, const char *key)
{
    for (guint i = 0; section && i < section->entries->len; i++) {
        const IniEntry *entry = &g_array_index(section->entries, IniEntry, i);
        if (ini_key_equal(entry->key, key))
            return entry;
    }
    return NULL;
}

bool ini_locate(const Ini *ini, int line, GError **error)
{
    return FAIL_AROUND(error, "place.line", ARG("file", ini->path), ARG("line", line));
}

/* g_strstrip() that also knows the no-break space, which comes with text pasted from Word. */
static char *trim(char *text)
{
    while (g_unichar_isspace(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    char *end = text + strlen(text);
    while (end > text && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end))))
        end = g_utf8_prev_char(end);
    *end = '\0';
    return text;
}

static char *section_name(const char *text)
{
    g_autofree char *lower = g_utf8_strdown(text, -1);
    GString *name = g_string_new(NULL);
    for (const char *at = trim(lower); *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (!g_unichar_isspace(c))
            g_string_append_unichar(name, c);
        else if (name->str[name->len - 1] != ' ')
            g_string_append_c(name, ' ');
    }
    return g_string_free(name, FALSE);
}

static bool add_section(Ini *ini, char *text, int line, GError **error)
{
    if (!g_str_has_suffix(text, "]"))
        return FAIL(error, "ini.open-bracket");
    text[strlen(text) - 1] = '\0';

    g_autofree char *name = section_name(text + 1);
    const IniSection *earlier = ini_section(ini, name);
    if (earlier)
        return FAIL(error, "ini.twice", ARG("name", name), ARG("line", earlier->line));

    IniSection *section = g_new(IniSection, 1);
    *section =
        (IniSection){g_steal_pointer(&name), line, g_array_new(FALSE, FALSE, sizeof(IniEntry))};
    g_array_set_clear_func(section->entries, entry_clear);
    g_ptr_array_add(ini->sections, section);
    return true;
}

static char *unquoted(const char *value)
{
    const char *close = *value == '"' ? strchr(value + 1, '"') : NULL;
    bool quoted = close && strchr("#;", close[1 + strspn(close + 1, " \t")]); /* or the end */
    return quoted ? g_strndup(value + 1, close - value - 1) : g_strdup(value);
}

static bool add_entry(Ini *ini, char *text, int line, GError **error)
{
    const char *key = trim(strsep(&text, "="));
    if (!text || !*key)
        return FAIL(error, "ini.no-equals");
    if (ini->sections->len == 0)
        return FAIL(error, "ini.no-section", ARG("name", key));

    IniSection *section = ini->sections->pdata[ini->sections->len - 1];
    const IniEntry *earlier = ini_entry(section, key);
    if (earlier)
        return FAIL(error, "ini.twice", ARG("name", key), ARG("line", earlier->line));

    IniEntry entry = {g_strdup(key), unquoted(trim(text)), line};
    g_array_append_val(section->entries, entry);
    return true;
}

static bool add_line(Ini *ini, char *text, int line, GError **error)
{
    if (*text && line > LIMIT_INI_LINES)
        return FAIL(error, "ini.many-lines", ARG("limit", LIMIT_INI_LINES));
    if (!*text || *text == '#' || *text == ';')
        return true;
    return (*text == '[' ? add_section : add_entry)(ini, text, line, error);
}

Ini *ini_parse(const char *path, const char *text, GError **error)
{
    g_autoptr(Ini) ini = g_new(Ini, 1);
    *ini = (Ini){g_strdup(path), g_ptr_array_new_with_free_func(section_free)};

    g_autofree char *copy = g_strdup(text);
    char *rest = copy;
    for (int line = 1; rest; line++) {
        if (!add_line(ini, trim(strsep(&rest, "\n")), line, error)) {
            ini_locate(ini, line, error);
            return NULL;
        }
    }
    return g_steal_pointer(&ini);
}
