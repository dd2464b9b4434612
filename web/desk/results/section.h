/* What the screens under the tabs "results" and "more" share. */
#pragma once

#include "exam/record/log.h"
#include "grader/marking/results.h"
#include "web/desk/view.h"

/* view_start() with links to the other screens of the same tab. */
Page section_start(const View *view);

/* The marks, held while one page is made. */
typedef struct {
    Exam *exam;
    const Results *results;
    const GError *refusal; /* why the form that was sent was not taken; or NULL */
} Marks;

/* Answers with `show`; or says that there are no papers yet, or why the marks cannot be had. */
Reply section_show_marks(const View *view, const GError *refusal,
                         Reply (*show)(const View *view, const Marks *marks));

/* A page that says that no papers are issued yet. */
Reply section_no_papers(const View *view);

/* Opens and closes a card with a heading and a line of explanation, which may be NULL. */
void card_start(Page *page, const char *title_key, const char *hint_key);
void card_end(Page *page);

/* A table whose header has the entries `keys`, up to a NULL. */
void table_start(Page *page, const char *const *keys);
void table_end(Page *page);
#define TABLE_START(page, ...) table_start(page, (const char *const[]){__VA_ARGS__, NULL})

void put_number(Page *page, double number, int decimals);
void put_hidden(Page *page, const char *name, const char *value);
void put_option(Page *page, const char *value, const char *text, const char *chosen);
void put_student_link(const View *view, Page *page, const Student *student);
void put_status(Page *page, const StudentResult *result);

/* The GET form "filters", which starts with the field "search". As it is filled in, the script
 * replaces the element "found". */
void filters_start(const View *view, Page *page);
void filters_end(Page *page);

/* Long lists are shown a part at a time, which the field "part" counts from 0. */
typedef struct {
    guint first, end, count;
} Part;

Part part_chosen(const View *view, guint count);

/* Buttons that send the GET form `form_id` for the other parts. */
void part_put_buttons(Page *page, Part part, const char *form_id);
