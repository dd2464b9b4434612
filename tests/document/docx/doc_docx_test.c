#include "document/docx/doc_docx.h"

#include "formats/files/zip.h"
#include "formats/office/xml_reader.h"
#include "tests/formats/sample.h"
#include "tests/support/test.h"

#define BODY "word/document.xml"

enum { TEXT_TWIPS = 11906 - 2 * 1134 }; /* A4 less its margins */

/* The text of each part by its name. */
static GHashTable *write_parts(const Doc *doc, const char *caption)
{
    g_autoptr(GBytes) bytes = doc_to_docx(doc, caption, wording_builtin(LANGUAGE_RU));
    g_autoptr(Zip) zip = zip_open(bytes, NULL);
    ck_assert_ptr_nonnull(zip);
    GHashTable *parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (const ZipMember *member; zip_next(zip, &member, NULL) && member;) {
        g_autoptr(GBytes) part = zip_read(zip, NULL);
        g_hash_table_insert(parts, g_strdup(member->name),
                            g_strndup(g_bytes_get_data(part, NULL), g_bytes_get_size(part)));
    }
    return parts;
}

static char *write_body(const Doc *doc)
{
    g_autoptr(GHashTable) parts = write_parts(doc, "");
    return g_strdup(g_hash_table_lookup(parts, BODY));
}

static int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (const char *at = text; (at = strstr(at, part)); at++)
        count++;
    return count;
}

static XmlStep enter(void *data G_GNUC_UNUSED, const char *name G_GNUC_UNUSED,
                     const char **attributes G_GNUC_UNUSED)
{
    return XML_ENTER;
}

static void assert_well_formed(void *name, void *xml, void *data G_GNUC_UNUSED)
{
    static const XmlHandler handler = {.open = enter};
    g_autoptr(XmlReader) reader = xml_reader_new(&handler, NULL);
    ck_assert_msg(xml_reader_feed(reader, xml, strlen(xml), NULL) &&
                      xml_reader_feed(reader, "", 0, NULL),
                  "%s is not XML", (char *)name);
}

/* What the pattern's group matches, each time. */
static GPtrArray *find_all(const char *pattern, const char *text)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
    ck_assert_msg(found->len > 0, "nothing matches %s", pattern);
    return found;
}

static void assert_tables_fit(const char *body)
{
    g_autoptr(GPtrArray) widths = find_all("<w:tblW w:w=\"(\\d+)\"", body);
    for (guint i = 0; i < widths->len; i++)
        ck_assert_int_le(g_ascii_strtoll(widths->pdata[i], NULL, 10), TEXT_TWIPS);
}

TEST(whatever_the_body_names_is_defined)
{
    static const struct {
        const char *use, *part, *definition;
    } names[] = {
        {"Style w:val=(\"\\w+\")", "word/styles.xml", "w:styleId="},
        {"<w:numId w:val=(\"\\d+\")", "word/numbering.xml", "<w:num w:numId="},
        {"<w:docPart w:val=(\"[^\"]+\")", "word/glossary/document.xml", "<w:name w:val="},
    };
    g_autoptr(Doc) paper = sample_paper(7);
    g_autoptr(GHashTable) parts = write_parts(paper, "Вариант 7");
    g_hash_table_foreach(parts, assert_well_formed, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GPtrArray) used = find_all(names[i].use, g_hash_table_lookup(parts, BODY));
        const char *part = g_hash_table_lookup(parts, names[i].part);
        for (guint j = 0; j < used->len; j++) {
            g_autofree char *definition = g_strconcat(names[i].definition, used->pdata[j], NULL);
            assert_contains(part, definition);
        }
    }
}

TEST(text_stays_text_in_every_node)
{
    const char *tag = "</w:t>\"&\a\xff";
    g_autoptr(Doc) doc = doc_new();
    doc_add_text(doc, DOC_HEADING, tag);
    doc_add_node(doc, DOC_CODE, DOC_PLAIN, tag, -1);
    sample_add_row(doc_add(doc, DOC_TABLE, DOC_PLAIN), DOC_HEADER, tag);
    sample_add_row(doc_add(doc, DOC_TABLE, DOC_FOLDED), DOC_PLAIN, tag);
    sample_add_field(doc, tag, tag, DOC_NUMBERED, tag);
    doc_add_figure(doc, sample_figure(), tag);
    g_autoptr(GHashTable) parts = write_parts(doc, tag);
    g_hash_table_foreach(parts, assert_well_formed, NULL);

    /* A field's label is in its question, and in its answer's title, bookmark, alias and tag. */
    const char *escaped = "&lt;/w:t&gt;&quot;&amp;";
    ck_assert_int_eq(occurrences(g_hash_table_lookup(parts, BODY), escaped), 7 + 5);
    ck_assert_int_eq(occurrences(g_hash_table_lookup(parts, "word/footer1.xml"), escaped), 1);
}

TEST(a_listing_keeps_its_lines_and_indents)
{
    g_autoptr(Doc) doc = doc_new();
    doc_add_node(doc, DOC_CODE, DOC_PLAIN, "a\n\n  b\tc", -1);
    g_autofree char *body = write_body(doc);
    assert_contains(body, "a</w:t><w:br/><w:br/><w:t xml:space=\"preserve\">  b</w:t><w:tab/>");
}

TEST(each_numbered_list_starts_from_one)
{
    g_autoptr(Doc) doc = doc_new();
    sample_add_field(doc, "1.1", "?", DOC_NUMBERED, "a");
    sample_add_field(doc, "1.2", "?", DOC_NUMBERED, "b");
    g_autoptr(GHashTable) parts = write_parts(doc, "");
    g_autoptr(GPtrArray) lists =
        find_all("<w:numId w:val=\"(\\d+)\"", g_hash_table_lookup(parts, BODY));
    ck_assert_str_ne(lists->pdata[0], lists->pdata[1]);
    const char *numbering = g_hash_table_lookup(parts, "word/numbering.xml");
    ck_assert_int_eq(occurrences(numbering, "<w:startOverride w:val=\"1\"/>"), 2);
}

static const struct {
    int first_value, bands;
} warps[] = {{100, 2}, {1000, 2}, {1000000, 4}};

TEST_ROWS(a_folded_table_is_cut_into_bands_that_fit, G_N_ELEMENTS(warps))
{
    g_autoptr(Doc) doc = doc_new();
    sample_add_warp(doc, "Слово", warps[row].first_value, 1);
    g_autofree char *body = write_body(doc);
    ck_assert_int_eq(occurrences(body, ">Слово<"), warps[row].bands);
    ck_assert_int_eq(occurrences(body, "<w:tc>"), 2 * (32 + warps[row].bands));
    ck_assert_int_eq(occurrences(body, "</w:tbl>\n<w:p>"), warps[row].bands);
    assert_tables_fit(body);
}

TEST(a_wide_ragged_table_fits_and_is_filled_out)
{
    g_autoptr(Doc) doc = doc_new();
    Doc *table = doc_add(doc, DOC_TABLE, DOC_PLAIN);
    g_autofree char *long_text = g_strnfill(500, 'w');
    sample_add_row(table, DOC_HEADER, "a|b|c");
    sample_add_row(table, DOC_PLAIN, long_text);
    g_autofree char *body = write_body(doc);
    ck_assert_int_eq(occurrences(body, "<w:tc>"), 6);
    assert_tables_fit(body);
}
