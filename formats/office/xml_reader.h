/* XML as a stream of elements. Names come without their namespace prefixes, which differ from one
 * program to the next. Entities, deep nesting and endless tags are refused. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    XML_ENTER,
    XML_SKIP, /* tell nothing more of this element, not even its end */
    XML_STOP, /* the rest is not needed; this is no error */
} XmlStep;

typedef struct {
    XmlStep (*open)(void *data, const char *name, const char **attributes);
    void (*close)(void *data, const char *name);               /* may be NULL */
    void (*text)(void *data, const char *text, size_t length); /* in pieces; may be NULL */
} XmlHandler;

typedef struct XmlReader XmlReader;

XmlReader *xml_reader_new(const XmlHandler *handler, void *data);
void xml_reader_free(XmlReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(XmlReader, xml_reader_free)

/* A piece of size 0 ends the document. */
bool xml_reader_feed(XmlReader *reader, const char *piece, size_t size, GError **error);
bool xml_reader_stopped(const XmlReader *reader);

/* The first attribute of that name; "" when there is none. */
const char *xml_attribute(const char **attributes, const char *name);

/* Whether any attribute of that name has the value. */
bool xml_attribute_is(const char **attributes, const char *name, const char *value);

/* From 0 to XML_MAX_COUNT, so that two can be added; `fallback` when it is no such number. */
enum { XML_MAX_COUNT = 1000 * 1000 * 1000 };
int xml_count(const char **attributes, const char *name, int fallback);

/* Whether `name` is in a list such as "del moveFrom". */
bool xml_name_in(const char *name, const char *list);
