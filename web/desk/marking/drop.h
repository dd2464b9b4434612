/* Jobs that take in the files which a request has brought. */
#pragma once

#include "web/desk/view.h"

/* Stores them as works, and marks the class; with no files it only marks. */
Job drop_works_job(const View *view);

/* The request has one file: a filled copy of the marks workbook. */
Job drop_book_job(const View *view);
