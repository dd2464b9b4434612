/* The frame of every page, and its small parts. A page carries its style and its one script, so
 * the server has no files to serve. */
#pragma once

#include "exam/exam.h"
#include "web/http/http.h"

typedef struct {
    GString *html;
    const Wording *wording;
} Page;

/* It must be finished. */
Page page_start(const Exam *exam);
Reply page_finish(Page *page, HttpStatus status);

/* The content security policy that allows the frame's style and script, and nothing else. */
char *page_policy(void);

/* The format is HTML, and its arguments are escaped. */
void page_html(Page *page, const char *format, ...) G_GNUC_PRINTF(2, 3);
void page_doc(Page *page, const Doc *doc);

#define PAGE_SAY(page, key, ...) page_say(page, key, ARGS(__VA_ARGS__))
void page_say(Page *page, const char *key, const Arg *args);

/* The same in a frame that catches the eye. */
typedef enum { TONE_PLAIN, TONE_GOOD, TONE_BAD } Tone;
#define PAGE_NOTICE(page, tone, key, ...) page_notice(page, tone, key, ARGS(__VA_ARGS__))
void page_notice(Page *page, Tone tone, const char *key, const Arg *args);

/* A paragraph that is one link. Addresses are relative, so the site may live below any path. */
void page_link(Page *page, const char *address, const char *key);

/* A button that sends "do=<action>"; its text is the entry "page.do-<action>". */
void page_button(Page *page, const char *action, bool main);

/* A whole page that has only the exam's title and a notice. */
Reply page_refusal(const Exam *exam, HttpStatus status, const char *key);
