/* The lists and the paragraph styles are read first. A paragraph names its list and level, or
 * inherits them from its style. Each numbered paragraph advances that level's counter and restarts
 * the deeper ones, and the counters then fill in the level's pattern: "%1.%2." gives "2.3.". */
#include "formats/office/docx_numbering.h"

#include "formats/office/list_number.h"

enum { LEVELS = 9, MAX_DEFINITIONS = 10000, MAX_STYLE_CHAIN = 20, NAME_BYTES = 64 };

typedef struct {
    bool defined;
    bool all_decimal;   /* "I.1" is shown as "1.1" */
    bool never_restart; /* after a paragraph of an outer level */
    int start;
    char format[sizeof "russianLower"];
    char pattern[NAME_BYTES]; /* "%1.%2." */
} DocxLevel;

/* Both of Word's kinds: an abstract list, and a list that refers to one and may override it. All
 * that refer to one abstract list share its counters. */
typedef struct {
    DocxLevel levels[LEVELS];
    int abstract;
    bool restarts[LEVELS]; /* when its level is next used */
    int counted[LEVELS];
    bool counting[LEVELS];
    char linked_style[NAME_BYTES]; /* whose list has this one's levels */
} DocxList;

typedef struct {
    ListPlace place;
    char based_on[NAME_BYTES];
} Style;

struct Numbering {
    GHashTable *abstracts, *lists, *styles; /* by their ids as text */

    /* What is being read. */
    DocxList *list;
    int level;
    Style *style;
};

/* NULL for a second definition, and for one too many. */
static void *define(GHashTable *table, const char *id, size_t size)
{
    if (g_hash_table_size(table) == MAX_DEFINITIONS || strlen(id) >= NAME_BYTES ||
        g_hash_table_contains(table, id))
        return NULL;
    void *definition = g_malloc0(size);
    g_hash_table_insert(table, g_strdup(id), definition);
    return definition;
}

static DocxList *find_list(GHashTable *table, int id)
{
    char key[NAME_BYTES];
    g_snprintf(key, sizeof key, "%d", id);
    return g_hash_table_lookup(table, key);
}

static void read_level_property(DocxLevel *level, const char *name, const char **attributes)
{
    const char *value = xml_attribute(attributes, "val");
    if (g_str_equal(name, "start") || g_str_equal(name, "startOverride"))
        level->start = xml_count(attributes, "val", 0);
    else if (g_str_equal(name, "numFmt"))
        g_strlcpy(level->format, value, sizeof level->format);
    else if (g_str_equal(name, "lvlText"))
        g_strlcpy(level->pattern, value, sizeof level->pattern);
    else if (g_str_equal(name, "isLgl"))
        level->all_decimal = !xml_name_in(value, "0 false");
    else if (g_str_equal(name, "lvlRestart"))
        level->never_restart = g_str_equal(value, "0");
}

static XmlStep open_in_numbering(void *data, const char *name, const char **attributes)
{
    Numbering *numbering = data;
    if (xml_name_in(name, "abstractNum num")) {
        bool abstract = g_str_equal(name, "abstractNum");
        const char *id = xml_attribute(attributes, abstract ? "abstractNumId" : "numId");
        numbering->list =
            define(abstract ? numbering->abstracts : numbering->lists, id, sizeof(DocxList));
    }
    DocxList *list = numbering->list;
    if (!list)
        return XML_ENTER;

    if (xml_name_in(name, "lvl lvlOverride")) {
        int level = xml_count(attributes, "ilvl", 0);
        if (level >= LEVELS)
            return XML_SKIP;
        numbering->level = level;
        list->levels[level].defined |= g_str_equal(name, "lvl");
    } else if (g_str_equal(name, "abstractNumId")) {
        list->abstract = xml_count(attributes, "val", -1);
    } else if (g_str_equal(name, "numStyleLink")) {
        g_strlcpy(list->linked_style, xml_attribute(attributes, "val"), NAME_BYTES);
    } else {
        list->restarts[numbering->level] |= g_str_equal(name, "startOverride");
        read_level_property(&list->levels[numbering->level], name, attributes);
    }
    return XML_ENTER;
}

void numbering_read_style(Numbering *numbering, const char *name, const char **attributes)
{
    Style *style = numbering->style;
    if (g_str_equal(name, "style")) {
        style = define(numbering->styles, xml_attribute(attributes, "styleId"), sizeof(Style));
        if (style)
            style->place = (ListPlace){-1, -1};
        numbering->style = style;
    } else if (style && g_str_equal(name, "basedOn")) {
        g_strlcpy(style->based_on, xml_attribute(attributes, "val"), NAME_BYTES);
    } else if (style && g_str_equal(name, "numId")) {
        style->place.list = xml_count(attributes, "val", -1);
    } else if (style && g_str_equal(name, "ilvl")) {
        style->place.level = xml_count(attributes, "val", -1);
    }
}

Numbering *numbering_read(const Package *package, GError **error)
{
    static const XmlHandler lists = {open_in_numbering};
    g_autoptr(Numbering) numbering = g_new0(Numbering, 1);
    numbering->abstracts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    numbering->lists = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    numbering->styles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    bool read = !package_has(package, "word/numbering.xml") ||
                package_parse(package, "word/numbering.xml", &lists, numbering, error);
    return read ? g_steal_pointer(&numbering) : NULL;
}

void numbering_free(Numbering *numbering)
{
    if (!numbering)
        return;
    g_hash_table_unref(numbering->abstracts);
    g_hash_table_unref(numbering->lists);
    g_hash_table_unref(numbering->styles);
    g_free(numbering);
}

static ListPlace inherit(const Numbering *numbering, const char *style_id, ListPlace place)
{
    const Style *style = g_hash_table_lookup(numbering->styles, style_id);
    for (int i = 0; style && i < MAX_STYLE_CHAIN && place.list < 0; i++) {
        place = (ListPlace){style->place.list, place.level < 0 ? style->place.level : place.level};
        style = g_hash_table_lookup(numbering->styles, style->based_on);
    }
    return (ListPlace){place.list, MAX(place.level, 0)};
}

static DocxList *abstract_of(const Numbering *numbering, const DocxList *list)
{
    DocxList *abstract = find_list(numbering->abstracts, list->abstract);
    if (!abstract || !*abstract->linked_style)
        return abstract;
    ListPlace linked = inherit(numbering, abstract->linked_style, (ListPlace){-1, -1});
    list = find_list(numbering->lists, linked.list);
    return list ? find_list(numbering->abstracts, list->abstract) : NULL;
}

static const DocxLevel *level_of(const DocxList *list, const DocxList *abstract, int level)
{
    return list->levels[level].defined ? &list->levels[level] : &abstract->levels[level];
}

static void count(DocxList *list, DocxList *abstract, int level)
{
    for (int i = 0; i <= level; i++) {
        if (list->restarts[i])
            abstract->counted[i] = list->levels[i].start;
        else if (!abstract->counting[i])
            abstract->counted[i] = level_of(list, abstract, i)->start;
        else if (i == level)
            abstract->counted[i]++;
        list->restarts[i] = false;
        abstract->counting[i] = true;
    }
    for (int i = level + 1; i < LEVELS; i++)
        abstract->counting[i] &= level_of(list, abstract, i)->never_restart;
}

char *numbering_next(Numbering *numbering, const char *style, ListPlace place)
{
    place = inherit(numbering, style, place);
    DocxList *list = place.list > 0 ? find_list(numbering->lists, place.list) : NULL;
    DocxList *abstract = list ? abstract_of(numbering, list) : NULL;
    if (!abstract || place.level >= LEVELS)
        return NULL;
    count(list, abstract, place.level);

    const DocxLevel *level = level_of(list, abstract, place.level);
    if (g_str_equal(level->format, "bullet"))
        return NULL;
    GString *label = g_string_new(NULL);
    for (const char *at = level->pattern; *at; at++) {
        if (at[0] == '%' && at[1] >= '1' && at[1] <= '9') {
            int shown = *++at - '1';
            list_number_append(label, abstract->counted[shown],
                               level->all_decimal ? "" : level_of(list, abstract, shown)->format);
        } else {
            g_string_append_c(label, *at);
        }
    }
    return g_string_free(label, FALSE);
}
