/* A page that is being written. Whatever is put into it as text stays text. */
#pragma once

#include "document/wording.h"

typedef struct {
    GString *html;
    const Wording *wording;
} Page;

/* The format is HTML, and its arguments are escaped. */
void page_html(Page *page, const char *format, ...) G_GNUC_PRINTF(2, 3);
void page_doc(Page *page, const Doc *doc);

#define PAGE_SAY(page, key, ...) page_say(page, key, ARGS(__VA_ARGS__))
void page_say(Page *page, const char *key, const Arg *args);

/* The same in a frame that catches the eye. */
typedef enum { TONE_PLAIN, TONE_GOOD, TONE_BAD } Tone;
#define PAGE_NOTICE(page, tone, key, ...) page_notice(page, tone, key, ARGS(__VA_ARGS__))
void page_notice(Page *page, Tone tone, const char *key, const Arg *args);

/* An entry or a message as plain text, with no paragraph around it. */
#define PAGE_TEXT(page, key, ...) page_text(page, key, ARGS(__VA_ARGS__))
void page_text(Page *page, const char *key, const Arg *args);
void page_message(Page *page, const Message *message);

/* An entry as it is written, to pass to page_html(). */
const char *page_phrase(const Page *page, const char *key);
