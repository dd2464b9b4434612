/* A line in the list of the task files, or of the labs, that an exam can set. */
#pragma once

#include "document/wording.h"

typedef struct {
    char *name;
    bool is_own;    /* it lies in the exam's folder */
    char *title;    /* NULL when it has a fault */
    guint variants; /* of a lab: how many sets of choices it has */
    Message *fault; /* or NULL */
} SourceListing;

typedef SourceListing SourceDescriber(const char *dir, const char *name, Language language);

/* Of SourceListing, one for each name. */
GArray *source_listings(const char *dir, char *const *names, Language language,
                        SourceDescriber *describe);
