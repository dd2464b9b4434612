#include "publish/schedule.h"

#include "base/error.h"
#include "exam/record/access.h"
#include "exam/settings/moment.h"
#include "grader/quote.h"

#define RELEASED_NOTE "released"

bool schedule_is_released(Record *record)
{
    g_autoptr(json_t) note = record_note(record, RELEASED_NOTE);
    return json_is_true(note);
}

gint64 schedule_deadline(Record *record, const ServerSettings *settings, gint64 student)
{
    gint64 own = record_extension(record, student);
    return settings->deadline ? MAX(settings->deadline, own) : 0;
}

Phase schedule_phase(Record *record, const ServerSettings *settings, gint64 student, gint64 time)
{
    bool extended = time < record_extension(record, student);
    if (!extended && schedule_is_released(record))
        return PHASE_RELEASED;
    if (time < settings->opens)
        return PHASE_EARLY;
    return extended || !settings->deadline || time < settings->deadline ? PHASE_OPEN : PHASE_CLOSED;
}

char *schedule_print(gint64 time, const ServerSettings *settings, const Wording *wording)
{
    const char *key = time % 60 ? "page.time-with-seconds" : "page.time";
    return time ? moment_print(time, settings->zone, wording_phrase(wording, key)) : NULL;
}

static Message *note(Exam *exam, gint64 student, Message *entry)
{
    record_log(exam->record, student, NULL, entry);
    return entry;
}

static bool read_extension(Exam *exam, const char *until, gint64 *time, GError **error)
{
    const ServerSettings *settings = &exam->settings->server;
    if (schedule_is_released(exam->record))
        return FAIL(error, "extend.released");
    if (!settings->deadline)
        return FAIL(error, "extend.no-deadline");
    if (!moment_parse(until, settings->zone, time, error))
        return false;
    if (*time <= moment_now())
        return FAIL(error, "extend.past", ARG("time", until));
    g_autofree char *deadline = schedule_print(settings->deadline, settings, exam->wording);
    return *time > settings->deadline || FAIL(error, "extend.not-later", ARG("time", deadline));
}

Message *schedule_extend(Exam *exam, const Student *student, const char *until, GError **error)
{
    g_autofree char *who = quote_student(student);
    if (!until) {
        if (record_remove_extension(exam->record, student->number))
            return note(exam, student->number, MESSAGE("extend.undone", ARG("student", who)));
        (void)FAIL(error, "extend.none", ARG("student", who));
        return NULL;
    }
    if (student->withdrawn) {
        (void)FAIL(error, "withdraw.is-withdrawn", ARG("student", who));
        return NULL;
    }
    gint64 time;
    if (!read_extension(exam, until, &time, error))
        return NULL;
    record_set_extension(exam->record, student->number, time);
    g_autofree char *when = schedule_print(time, &exam->settings->server, exam->wording);
    return note(exam, student->number,
                MESSAGE("extend.done", ARG("student", who), ARG("time", when)));
}

static Message *set_released(Exam *exam, bool released)
{
    record_set_note(exam->record, RELEASED_NOTE, json_boolean(released));
    return note(exam, 0, MESSAGE(released ? "release.done" : "release.undone"));
}

Message *schedule_release(Exam *exam, bool force, GError **error)
{
    const ServerSettings *settings = &exam->settings->server;
    gint64 extended = record_latest_extension(exam->record);
    gint64 last = MAX(extended, MAX(settings->deadline, settings->opens));
    if (force || last <= moment_now())
        return set_released(exam, true);
    g_autofree char *when = schedule_print(last, settings, exam->wording);
    (void)FAIL(error, "release.early", ARG("time", when), ARG("extended", last == extended));
    return NULL;
}

Message *schedule_withdraw(Exam *exam, GError **error)
{
    if (schedule_is_released(exam->record))
        return set_released(exam, false);
    (void)FAIL(error, "release.not-released");
    return NULL;
}
