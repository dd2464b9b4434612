/* A document as the record keeps it. What one release has stored, every later one reads. */
#pragma once

#include "document/doc.h"

/* Compact text. Drawings are stored too, but of a picture only its digest. */
char *doc_store(const Doc *doc);

/* The same; it also puts a reference to each picture's file into `pictures`, under its digest. */
char *doc_store_with_pictures(const Doc *doc, GHashTable *pictures);

/* NULL when the text is damaged. */
Doc *doc_restore(const char *stored);

/* The same for a text that may have pictures. `find` gives a new reference to a file, or NULL. */
typedef GBytes *(*PictureFinder)(const char *digest, void *data);
Doc *doc_restore_with_pictures(const char *stored, PictureFinder find, void *data);
