#include "formats/text/html_parser.h"

#include <libxml/HTMLparser.h>
#include <libxml/parserInternals.h>
#include <pthread.h>

#include "base/error.h"
#include "base/limits.h"

typedef struct {
    const XmlHandler *handler;
    void *data;
    htmlParserCtxtPtr context;
    GPtrArray *attributes;
    int depth;
    int skipped_depth; /* of the element being skipped, or 0 */
    bool stopped;
} HtmlParser;

static void stop(HtmlParser *parser)
{
    parser->stopped = true;
    xmlStopParser(parser->context);
}

static void on_open(void *data, const xmlChar *name, const xmlChar **attributes)
{
    HtmlParser *parser = data;
    if (!parser->stopped && ++parser->depth > LIMIT_XML_DEPTH)
        stop(parser);
    if (parser->skipped_depth || parser->stopped)
        return;

    /* Unlike XML's, an attribute may have no value. */
    g_ptr_array_set_size(parser->attributes, 0);
    for (const xmlChar **at = attributes; at && *at; at += 2) {
        g_ptr_array_add(parser->attributes, (void *)at[0]);
        g_ptr_array_add(parser->attributes, (void *)(at[1] ? at[1] : at[0]));
    }
    g_ptr_array_add(parser->attributes, NULL);

    XmlStep step = parser->handler->open(parser->data, (const char *)name,
                                         (const char **)parser->attributes->pdata);
    if (step == XML_SKIP)
        parser->skipped_depth = parser->depth;
    else if (step == XML_STOP)
        stop(parser);
}

static void on_close(void *data, const xmlChar *name)
{
    HtmlParser *parser = data;
    if (parser->stopped)
        return;
    if (!parser->skipped_depth && parser->handler->close)
        parser->handler->close(parser->data, (const char *)name);
    if (parser->skipped_depth == parser->depth--)
        parser->skipped_depth = 0;
}

static void on_text(void *data, const xmlChar *text, int length)
{
    HtmlParser *parser = data;
    if (!parser->skipped_depth && !parser->stopped && parser->handler->text)
        parser->handler->text(parser->data, (const char *)text, length);
}

/* Word puts <![if !supportLists]> and <![endif]> around a list's number. A browser shows neither,
 * but libxml2 gives them as text. */
static char *without_conditions(const char *page)
{
    if (!strstr(page, "<!["))
        return g_strdup(page);
    g_autoptr(GRegex) condition =
        g_regex_new("<!\\[(if [^]<>]*+|endif)]>", G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    return g_regex_replace_literal(condition, page, -1, 0, "", 0, NULL);
}

bool html_parse(const char *page, const XmlHandler *handler, void *data, GError **error)
{
    static pthread_once_t initialised = PTHREAD_ONCE_INIT;
    pthread_once(&initialised, xmlInitParser);

    g_autoptr(GPtrArray) attributes = g_ptr_array_new();
    HtmlParser parser = {.handler = handler, .data = data, .attributes = attributes};
    g_autofree char *plain = without_conditions(page);
    parser.context = htmlCreateMemoryParserCtxt(plain, (int)strlen(plain));
    if (!parser.context) /* the page is empty */
        return true;
    *parser.context->sax = (htmlSAXHandler){
        .startElement = on_open,
        .endElement = on_close,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .cdataBlock = on_text,
    };
    parser.context->userData = &parser;
    htmlCtxtUseOptions(parser.context, HTML_PARSE_RECOVER | HTML_PARSE_NONET | HTML_PARSE_NOERROR |
                                           HTML_PARSE_NOWARNING | HTML_PARSE_IGNORE_ENC);
    xmlSwitchEncoding(parser.context, XML_CHAR_ENCODING_UTF8);
    htmlParseDocument(parser.context);
    htmlFreeParserCtxt(parser.context);
    return parser.depth <= LIMIT_XML_DEPTH ||
           FAIL(error, "input.xml-deep", ARG("limit", LIMIT_XML_DEPTH));
}
