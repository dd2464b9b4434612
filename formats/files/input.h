/* Files as people send them. The format is told from the content, never from the name. */
#pragma once

#include "formats/table.h"

typedef enum {
    INPUT_BOOK,    /* input_read() can try it */
    INPUT_ARCHIVE, /* input_unpack() can */
    INPUT_PICTURE, /* if input_read() cannot, a person can: a photograph, a PDF, DOC or RTF */
} InputKind;

InputKind input_kind(GBytes *bytes);

/* `encoding` is NULL, or an iconv name that overrules the guess for a text file. The error gives
 * the place and the cause; the caller adds the file's name. Safe to call from many threads. */
Book *input_read(GBytes *bytes, const char *encoding, GError **error);

/* A file's bytes, unless it is over the size limit. The error names the file. */
GBytes *input_load(const char *path, GError **error);

/* A whole text file in any encoding, as UTF-8 with "\n" line ends. The error names the file. */
char *input_load_text(const char *path, GError **error);

/* One file that a walk came to. Everything in it is borrowed for the length of the visit. */
typedef struct {
    const char *name;     /* UTF-8; a member of an archive is "inbox/all.zip/folder/file.docx" */
    GBytes *bytes;        /* NULL when it could not be had */
    const Message *fault; /* then why, without the name */
    gint64 modified;      /* Unix time; 0 when unknown */
} InputFile;

typedef void (*InputVisit)(const InputFile *file, void *data);

/* Visits a file, or each file below a folder, in the order of their names, and goes into archives.
 * Lock files, __MACOSX and the like are passed over. Nothing is written anywhere. */
void input_walk(const char *path, InputVisit visit, void *data);

/* The same for a file that was sent in place of a path: its name and size are judged alike. */
void input_walk_sent(const InputFile *file, InputVisit visit, void *data);

/* The same from a file that is already in memory. */
void input_unpack(const InputFile *file, InputVisit visit, void *data);
