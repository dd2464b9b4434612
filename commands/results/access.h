/* What the students' site allows now: the links, the deadlines and the release. It changes nothing.
 */
#pragma once

#include "exam/exam.h"

typedef struct {
    const Student *student;
    char *link;       /* NULL until links are made */
    gint64 extension; /* a Unix time; or 0 */
} StudentAccess;

typedef struct {
    GArray *students; /* of StudentAccess: the enrolled */
    guint links;      /* how many of them have one */
    bool released;

    GPtrArray *everyone; /* of Student */
    Exam *exam;          /* has the site's settings */
} AccessResult;

/* `local_url` stands in when exam.ini gives the site no address. */
AccessResult *command_access(const char *dir, const char *local_url, GError **error);
void access_result_free(AccessResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AccessResult, access_result_free)
