#include "formats/office/xml_reader.h"

#include "tests/support/book.h"
#include "tests/support/test.h"

static XmlStep note_open(void *out, const char *name, const char **attributes)
{
    g_string_append_printf(out, "(%s%s ", name, xml_attribute(attributes, "id"));
    return g_str_equal(name, "skip") ? XML_SKIP : g_str_equal(name, "stop") ? XML_STOP : XML_ENTER;
}

static void note_close(void *out, const char *name G_GNUC_UNUSED)
{
    g_string_append_c(out, ')');
}

static void note_text(void *out, const char *text, size_t length)
{
    g_string_append_len(out, text, (gssize)length);
}

static const XmlHandler handler = {note_open, note_close, note_text};

TEST(elements_are_entered_skipped_or_the_last)
{
    const char *xml = "<w:a r:id='1'>я&amp;<skip><b>x</b></skip><c/><stop/><broken";
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(XmlReader) reader = xml_reader_new(&handler, out);
    for (const char *at = xml; *at; at++)
        ck_assert(xml_reader_feed(reader, at, 1, NULL));
    ck_assert(xml_reader_feed(reader, NULL, 0, NULL));
    ck_assert_str_eq(out->str, "(a1 я&(skip (c )(stop ");
}

static const struct {
    const char *before, *middle;
    int count;
    const char *error;
} refusals[] = {
    {"<!DOCTYPE a [<!ENTITY b 'bbbb'>]><a>", "&b;", 1, "declares entities"},
    {"", "<a>", 201, "nested more than 200 deep"},
    {"<a b='", "0123456789", 500000, "a tag longer than 4 MB"},
    {"<a>", "<b/>", 1, "damaged or cut short"},
};

TEST_ROWS(what_no_office_program_writes_is_refused, G_N_ELEMENTS(refusals))
{
    g_autofree char *xml =
        test_repeat(refusals[row].before, refusals[row].middle, refusals[row].count, "");
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(XmlReader) reader = xml_reader_new(&handler, out);
    g_autoptr(GError) error = NULL;
    ck_assert(!xml_reader_feed(reader, xml, strlen(xml), &error) ||
              !xml_reader_feed(reader, NULL, 0, &error));
    assert_error(error, refusals[row].error);
}

TEST_ROWS(endless_names_are_refused, 2)
{
    g_autoptr(GString) xml = g_string_new("<a>");
    for (int i = 0; i < 200000; i++)
        g_string_append_printf(xml, row ? "<a b%d=''/>" : "<a%d/>", i);
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(XmlReader) reader = xml_reader_new(&handler, out);
    g_autoptr(GError) error = NULL;
    ck_assert(!xml_reader_feed(reader, xml->str, xml->len, &error));
    assert_error(error, "more kinds of tags");
}
