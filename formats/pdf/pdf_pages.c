#include "formats/pdf/pdf_pages.h"

#include "base/limits.h"
#include "base/regex.h"
#include "formats/files/converter.h"
#include "formats/office/xml_reader.h"

#define PICTURE_PIXELS "2000" /* on the longer side */

static GBytes *run_poppler(const char *const *command, GBytes *pdf, GError **error)
{
    Converter poppler = {.command = command,
                         .packages = "poppler-utils",
                         .input = "in.pdf",
                         .seconds = LIMIT_CONVERTER_SECONDS,
                         .memory_mb = LIMIT_CONVERTER_MB};
    return converter_run(&poppler, pdf, error);
}

/* What it printed, less the control characters that broken fonts give and XML forbids. */
static char *ask_poppler(const char *const *command, GBytes *pdf, GError **error)
{
    g_autoptr(GBytes) said = run_poppler(command, pdf, error);
    if (!said)
        return NULL;
    char *text = g_utf8_make_valid(g_bytes_get_data(said, NULL), (gssize)g_bytes_get_size(said));
    for (char *at = text; *at; at++)
        if (g_ascii_iscntrl(*at) && *at != '\n')
            *at = ' ';
    return text;
}

/* pdftotext gives sizes too, but does not tell that a page is turned on its side. */
static bool read_sizes(GBytes *pdf, const char *last, GArray *sizes, GError **error)
{
    g_autofree char *facts =
        ask_poppler((const char *[]){"pdfinfo", "-l", last, "in.pdf", NULL}, pdf, error);
    if (!facts)
        return false;
    g_autoptr(GRegex) page =
        g_regex_new("^Page +\\d+ size: +(\\S+) x (\\S+) pts.*\\nPage +\\d+ rot: +(\\d+)",
                    G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(page, facts, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        double width = regex_number(match, 1), height = regex_number(match, 2);
        bool is_upright = regex_number(match, 3) == 0 || regex_number(match, 3) == 180;
        PdfSize size = is_upright ? (PdfSize){width, height} : (PdfSize){height, width};
        g_array_append_val(sizes, size);
    }
    return true;
}

typedef struct {
    PdfPages *pages;
    guint page;
    GString *word;
} WordCollector;

static double coordinate(const char **attributes, const char *name)
{
    return g_ascii_strtod(xml_attribute(attributes, name), NULL);
}

static XmlStep open_element(void *data, const char *name, const char **attributes)
{
    WordCollector *listing = data;
    g_string_truncate(listing->word, 0);
    if (g_str_equal(name, "word")) {
        PdfBox box = {listing->page, coordinate(attributes, "xMin"), coordinate(attributes, "yMin"),
                      coordinate(attributes, "xMax"), coordinate(attributes, "yMax")};
        g_array_append_val(listing->pages->boxes, box);
    }
    return XML_ENTER;
}

static void close_element(void *data, const char *name)
{
    WordCollector *listing = data;
    if (g_str_equal(name, "word"))
        g_ptr_array_add(listing->pages->words, g_strdup(listing->word->str));
    listing->page += g_str_equal(name, "page");
}

static void take_text(void *data, const char *text, size_t length)
{
    g_string_append_len(((WordCollector *)data)->word, text, (gssize)length);
}

/* With -raw the words come as they were written, so a fraction stays within its sentence. */
static bool read_words(GBytes *pdf, const char *last, PdfPages *pages, GError **error)
{
    const char *command[] = {"pdftotext", "-bbox",  "-raw", "-cropbox", "-l",
                             last,        "in.pdf", "-",    NULL};
    g_autofree char *xml = ask_poppler(command, pdf, error);
    if (!xml)
        return false;
    g_autoptr(GString) word = g_string_new(NULL);
    WordCollector listing = {pages, 0, word};
    static const XmlHandler handler = {open_element, close_element, take_text};
    g_autoptr(XmlReader) reader = xml_reader_new(&handler, &listing);
    return xml_reader_feed(reader, xml, strlen(xml), error);
}

PdfPages *pdf_pages_read(GBytes *pdf, GError **error)
{
    g_autoptr(PdfPages) pages = g_new(PdfPages, 1);
    *pages = (PdfPages){g_array_new(FALSE, FALSE, sizeof(PdfSize)),
                        g_ptr_array_new_with_free_func(g_free),
                        g_array_new(FALSE, FALSE, sizeof(PdfBox))};
    g_autofree char *last = g_strdup_printf("%d", PDF_MAX_PAGES);
    bool read = read_sizes(pdf, last, pages->sizes, error) && read_words(pdf, last, pages, error);
    return read ? g_steal_pointer(&pages) : NULL;
}

void pdf_pages_free(PdfPages *pages)
{
    g_array_unref(pages->sizes);
    g_ptr_array_unref(pages->words);
    g_array_unref(pages->boxes);
    g_free(pages);
}

GBytes *pdf_page_picture(GBytes *pdf, guint page, GError **error)
{
    g_autofree char *number = g_strdup_printf("%u", page + 1);
    const char *command[] = {"pdftoppm",     "-jpeg",  "-cropbox", "-scale-to",
                             PICTURE_PIXELS, "-f",     number,     "-l",
                             number,         "in.pdf", NULL};
    return run_poppler(command, pdf, error);
}
