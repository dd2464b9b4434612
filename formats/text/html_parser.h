/* HTML however sloppy, as the stream of elements that formats/office/xml_reader.h gives for XML:
 * every element is closed, entities are replaced, and names are in lower case. */
#pragma once

#include "formats/office/xml_reader.h"

/* `page` is UTF-8, whatever it declares. Fails only past a limit. */
bool html_parse(const char *page, const XmlHandler *handler, void *data, GError **error);
