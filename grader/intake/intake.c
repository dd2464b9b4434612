#include "grader/intake/intake.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "exam/record/files.h"
#include "formats/text/encoding.h"
#include "grader/intake/stored_reading.h"
#include "grader/quote.h"

/* Storing takes three times a file's size in memory, which a refusal must not. */
static bool is_worth_keeping(const Received *received)
{
    bool refused = received->fault && !received->for_a_person;
    return received->bytes &&
           !(refused && g_bytes_get_size(received->bytes) > LIMIT_TEXT_MB * MEGABYTE);
}

static gint64 store_file(Record *record, const Received *received, const char *path, gint64 batch,
                         gint64 sender, gint64 time)
{
    NewFile file = {
        .name = received->name,
        .path = path,
        .digest = received->digest,
        .bytes = is_worth_keeping(received) ? received->bytes : NULL,
        .batch = batch,
        .sender = sender,
        .received = time,
        .modified = sender ? time : received->modified,
    };
    return stored_reading_add(record, record_add_file(record, &file), received);
}

gint64 intake_hand_in(Record *record, gint64 student, const Received *received, gint64 time)
{
    return store_file(record, received, "", record_next_batch(record), student, time);
}

/* Files wait in a queue of bounded size, are read side by side, and are stored in their order. */
enum { QUEUE_FILES = 256, QUEUE_BYTES = 32 * MEGABYTE };

typedef struct {
    Received *received;
    char *path;
    gint64 known; /* its id in the record, or 0 */
    bool is_read;
} Queued;

typedef struct {
    Record *record;
    const char *encoding;
    IntakeCounts *counts;
    char *exam_folder;  /* like `real`, with a slash at the end */
    char *shown, *real; /* the path being walked: as it was given, and without links */
    gint64 batch, time;
    GArray *queue;
    size_t queued_bytes;
} Intake;

static void queued_clear(void *data)
{
    Queued *queued = data;
    received_free(queued->received);
    g_free(queued->path);
}

/* Whether the record has the file, and has read it in the encoding asked for. */
static bool look_up(const Intake *intake, Queued *queued)
{
    bool is_read_so;
    queued->known = record_find_file(intake->record, queued->path, queued->received->digest,
                                     intake->encoding, &is_read_so);
    return is_read_so;
}

static bool read_queued(guint index, void *data, GError **error G_GNUC_UNUSED)
{
    const Intake *intake = data;
    Queued *queued = &g_array_index(intake->queue, Queued, index);
    received_take_digest(queued->received);
    queued->is_read = !look_up(intake, queued);
    if (queued->is_read)
        received_read_content(queued->received);
    return true;
}

static void flush(Intake *intake)
{
    parallel_for(intake->queue->len, read_queued, intake, NULL, NULL);
    for (guint i = 0; i < intake->queue->len; i++) {
        Queued *queued = &g_array_index(intake->queue, Queued, i);
        if (!queued->known)
            look_up(intake, queued); /* it may have been named twice */
        if (!queued->known)
            store_file(intake->record, queued->received, queued->path, intake->batch, 0,
                       intake->time);
        else if (queued->is_read)
            stored_reading_replace(intake->record, queued->known, queued->received);
        else
            record_note_file_return(intake->record, queued->known, intake->batch,
                                    queued->received->modified);
        *(queued->known ? &intake->counts->known_files : &intake->counts->new_files) += 1;
    }
    g_array_set_size(intake->queue, 0);
    intake->queued_bytes = 0;
}

/* `grade DIR .` must not take a gradebook for a table of answers, be it this exam's, a retake's or
 * a backup's. */
static bool is_exams_own(const Intake *intake, const char *path)
{
    static const char *const own[] = {"exam.ini", "exam.db",  "links.xlsx", "links.csv",
                                      "key/",     "results/", "templates/", "papers/"};
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        for (size_t i = 0; i < G_N_ELEMENTS(own); i++) {
            if (!g_str_has_prefix(slash + 1, own[i]))
                continue;
            g_autofree char *folder = g_strndup(path, slash + 1 - path);
            /* A form that was filled in where it lay counts, if it is asked for. */
            bool asked_for =
                g_str_equal(own[i], "papers/") && strlen(intake->real) >= strlen(folder);
            bool is_exam = g_str_equal(folder, intake->exam_folder) || exam_has_record(folder);
            if (is_exam && !asked_for)
                return true;
        }
    }
    return false;
}

static void visit(const InputFile *file, void *data)
{
    Intake *intake = data;
    const char *below = g_str_has_prefix(file->name, intake->shown)
                            ? file->name + strlen(intake->shown)
                            : file->name;
    g_autofree char *path = g_build_filename(intake->real, below, NULL);
    bool is_record = file->fault && g_str_equal(file->fault->key, DISK_IS_RECORD);
    if (is_record || is_exams_own(intake, path))
        return;
    Queued queued = {received_new(file, intake->encoding), g_steal_pointer(&path)};
    g_array_append_val(intake->queue, queued);
    intake->queued_bytes += file->bytes ? g_bytes_get_size(file->bytes) : 0;
    if (intake->queue->len == QUEUE_FILES || intake->queued_bytes > QUEUE_BYTES)
        flush(intake);
}

static char *real_name(const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    return encoding_decode_name(real ? real : path);
}

static bool check_encoding(const char *encoding, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_free(encoding_decode("0000", 4, encoding, &cause));
    g_autoptr(Message) message = cause ? error_message(cause) : NULL;
    return !message || !g_str_equal(message->key, "input.unknown-encoding") ||
           FAIL_USAGE(error, "input.unknown-encoding", ARG("encoding", encoding));
}

bool intake_paths(Exam *exam, char *const *paths, const char *encoding, IntakeCounts *counts,
                  GPtrArray *missing, GError **error)
{
    if (encoding && !check_encoding(encoding, error))
        return false;
    g_autofree char *folder = real_name(exam->dir);
    g_autofree char *exam_folder = g_strconcat(folder, "/", NULL);
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(Queued));
    g_array_set_clear_func(queue, queued_clear);
    G_GNUC_UNUSED g_autoptr(Progress) progress = progress_new(wording_title("grade.reading"), 0);
    Intake intake = {.record = exam->record,
                     .encoding = encoding,
                     .counts = counts,
                     .exam_folder = exam_folder,
                     .batch = record_next_batch(exam->record),
                     .time = g_get_real_time() / G_USEC_PER_SEC,
                     .queue = queue};

    for (char *const *path = paths; *path; path++) {
        g_autofree char *shown = encoding_decode_name(*path);
        g_autofree char *real = real_name(*path);
        intake.shown = shown;
        intake.real = real;
        if (access(*path, F_OK) != 0 && errno == ENOENT)
            g_ptr_array_add(missing, g_steal_pointer(&shown));
        else
            input_walk(*path, visit, &intake);
    }
    flush(&intake);
    if (*paths && missing->len == g_strv_length((char **)paths)) {
        g_autoptr(Message) cause = MESSAGE("system.no-such-file");
        return FAIL(error, "system.cannot-read", ARG("file", (char *)missing->pdata[0]),
                    ARG("cause", cause));
    }
    return db_check(exam->record->db, error);
}
