/* `gpuexam grade exam inbox/ late.zip` walks the folders and archives, and for each file:
 *
 *   passes it over       if it belongs to an exam's own folder, as results/gradebook.xlsx does
 *   notes its return     if the record has the same path with the same content
 *   reads it again       if the record has it, but another encoding is now asked for
 *   reads and stores it  otherwise
 *
 * Files wait in a queue of bounded size. When it is full, threads read them side by side, and they
 * are stored in the order of the walk, so that works get the same numbers on every run.
 *
 * In an exam with labs, what a compiler has left is passed over too. Sources wait until the walk
 * has ended, and join the queue as whole programs (code_pile.h). */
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
#include "exam/students/participant.h"
#include "formats/text/encoding.h"
#include "grader/intake/code.h"
#include "grader/intake/code_pile.h"
#include "grader/intake/file_part.h"
#include "grader/intake/moodle_worksheet.h"
#include "grader/intake/stored_reading.h"
#include "grader/labs/exam_labs.h"
#include "grader/quote.h"

/* The bytes of a large file that was refused are not stored: that would take three times its size
 * in memory, for nothing. */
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
    gint64 batch = record_next_batch(record);
    for (guint i = 0; received->pages && i < received->pages->len; i++)
        store_file(record, received->pages->pdata[i], "", batch, student, time);
    return store_file(record, received, "", batch, student, time);
}

enum { QUEUE_FILES = 256, QUEUE_BYTES = 32 * MEGABYTE };

typedef struct {
    Received *received;
    char *path;
    gint64 known; /* its id in the record, or 0 */
    bool is_read, is_code;
} Queued;

typedef struct {
    Record *record;
    const char *encoding;
    IntakeCounts *counts;
    char *exam_folder;        /* like `real`, with a slash at the end */
    const char *shown, *real; /* the path being walked: as it was given, and without links */
    GHashTable *sent_exams;   /* the folders that have an exam.ini; NULL when walking the disk */
    gint64 batch, time;
    GArray *queue;
    size_t queued_bytes;
    Progress *progress;

    /* NULL unless the exam has labs. */
    CodePile *pile;
    GHashTable *functions;
    GPtrArray *students;
    StudentIndex *student_index;
} Intake;

static void intake_clear(Intake *intake)
{
    g_free(intake->exam_folder);
    g_clear_pointer(&intake->sent_exams, g_hash_table_unref);
    g_array_unref(intake->queue);
    progress_free(intake->progress);
    g_clear_pointer(&intake->pile, code_pile_free);
    g_clear_pointer(&intake->functions, g_hash_table_unref);
    g_clear_pointer(&intake->student_index, student_index_free);
    g_clear_pointer(&intake->students, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Intake, intake_clear)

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
                                     queued->received->encoding, &is_read_so);
    return is_read_so;
}

/* A grading worksheet is stored with no works, for grader/identity/participants.h. One that a
 * student has handed in must not tell whose the others' works are. */
static void accept_worksheet(Received *received, const char *path)
{
    g_auto(ParticipantFolder) folder = participant_folder(path);
    if (folder.name || !received->fault || !g_str_equal(received->fault->key, WORKSHEET_IS_NO_WORK))
        return;
    g_clear_pointer(&received->fault, message_free);
    received->submissions = g_ptr_array_new();
}

static bool look_up_queued(guint index, void *data, GError **error G_GNUC_UNUSED)
{
    const Intake *intake = data;
    Queued *queued = &g_array_index(intake->queue, Queued, index);
    received_take_digest(queued->received);
    queued->is_read = !look_up(intake, queued);
    return true;
}

static bool read_queued(guint index, void *data, GError **error G_GNUC_UNUSED)
{
    Queued *queued = &g_array_index(((const Intake *)data)->queue, Queued, index);
    if (queued->is_read)
        (queued->is_code ? received_read_as_code : received_read_content)(queued->received);
    accept_worksheet(queued->received, queued->path);
    return true;
}

static void store_queued(guint index, void *data)
{
    const Intake *intake = data;
    Queued *queued = &g_array_index(intake->queue, Queued, index);
    if (queued->is_read && look_up(intake, queued))
        queued->is_read = false; /* it has been named twice */
    if (!queued->known)
        store_file(intake->record, queued->received, queued->path, intake->batch, 0, intake->time);
    else if (queued->is_read)
        stored_reading_replace(intake->record, queued->known, queued->received);
    else
        record_note_file_return(intake->record, queued->known, intake->batch,
                                queued->received->modified);
    *(queued->known ? &intake->counts->known_files : &intake->counts->new_files) += 1;
}

static void flush(Intake *intake)
{
    parallel_steps(intake->queue->len, PARALLEL_STEPS(look_up_queued, read_queued), store_queued,
                   intake, NULL, NULL);
    g_array_set_size(intake->queue, 0);
    intake->queued_bytes = 0;
}

static bool holds_exam(const Intake *intake, const char *folder)
{
    if (intake->sent_exams)
        return g_hash_table_contains(intake->sent_exams, folder);
    return g_str_equal(folder, intake->exam_folder) || exam_has_record(folder);
}

/* `grade DIR .` must not take a gradebook for a table of answers, be it this exam's, a retake's or
 * a backup's. */
static bool is_exams_own(const Intake *intake, const char *path)
{
    static const char *const own[] = {"exam.ini", "exam.db",    "links.xlsx", "links.csv", "key/",
                                      "results/", "templates/", "papers/",    "labs/"};
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        for (size_t i = 0; i < G_N_ELEMENTS(own); i++) {
            bool is_labs = g_str_equal(own[i], "labs/");
            if (!g_str_has_prefix(slash + 1, own[i]) || (is_labs && !intake->pile))
                continue;
            g_autofree char *folder = g_strndup(path, slash + 1 - path);
            /* A form that was filled in where it lay counts, if it is asked for. */
            bool may_be_asked_for = is_labs || g_str_equal(own[i], "papers/");
            bool asked_for = may_be_asked_for && strlen(intake->real) >= strlen(folder);
            if (holds_exam(intake, folder) && !asked_for)
                return true;
        }
    }
    return false;
}

static void enqueue(Intake *intake, const InputFile *file, const char *path, bool is_code)
{
    Queued queued = {.received = received_new(file, is_code ? NULL : intake->encoding),
                     .path = g_strdup(path),
                     .is_code = is_code};
    g_array_append_val(intake->queue, queued);
    intake->queued_bytes += file->bytes ? g_bytes_get_size(file->bytes) : 0;
    if (intake->queue->len == QUEUE_FILES || intake->queued_bytes > QUEUE_BYTES)
        flush(intake);
}

static void visit_program(const InputFile *program, const char *path, void *intake)
{
    enqueue(intake, program, path, true);
}

static bool finish(Intake *intake, GError **error)
{
    if (intake->pile)
        code_pile_sort(intake->pile, visit_program, intake);
    flush(intake);
    return db_check(intake->record->db, error);
}

static void visit(const InputFile *file, void *data)
{
    Intake *intake = data;
    const char *below = g_str_has_prefix(file->name, intake->shown)
                            ? file->name + strlen(intake->shown)
                            : file->name;
    g_autofree char *path = g_build_filename(intake->real, below, NULL);
    bool is_record = file->fault && g_str_equal(file->fault->key, DISK_IS_RECORD);
    if (is_record || is_exams_own(intake, path) ||
        (intake->pile && file_is_build_litter(file, below)))
        return;
    if (intake->pile && file->bytes && file_is_code(file->name))
        code_pile_add(intake->pile, file, path);
    else
        enqueue(intake, file, path, false);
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

static Intake intake_new(Exam *exam, const char *encoding, IntakeCounts *counts)
{
    g_autofree char *folder = real_name(exam->dir);
    return (Intake){.record = exam->record,
                    .encoding = encoding,
                    .counts = counts,
                    .exam_folder = g_strconcat(folder, "/", NULL),
                    .batch = record_next_batch(exam->record),
                    .time = g_get_real_time() / G_USEC_PER_SEC,
                    .queue = ARRAY_NEW(Queued, queued_clear),
                    .progress = progress_new(wording_title("grade.reading"), 0)};
}

static bool expect_programs(Intake *intake, const Settings *settings, GError **error)
{
    if (exam_labs_presence(settings) == LABS_NONE)
        return true;
    intake->functions = exam_labs_functions(intake->record, error);
    if (!intake->functions)
        return false;
    intake->students = record_students(intake->record);
    intake->student_index = student_index_new(intake->students, settings->personal);
    intake->pile = code_pile_new(intake->functions, intake->student_index);
    return true;
}

bool intake_paths(Exam *exam, char *const *paths, const char *encoding, IntakeCounts *counts,
                  GPtrArray *missing, GError **error)
{
    if (encoding && !check_encoding(encoding, error))
        return false;
    g_auto(Intake) intake = intake_new(exam, encoding, counts);
    if (!expect_programs(&intake, exam->settings, error))
        return false;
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
    if (*paths && missing->len == g_strv_length((char **)paths)) {
        g_autoptr(Message) cause = MESSAGE("system.no-such-file");
        return FAIL(error, "system.cannot-read", ARG("file", (char *)missing->pdata[0]),
                    ARG("cause", cause));
    }
    return finish(&intake, error);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const InputFile *)a)->name, ((const InputFile *)b)->name);
}

static GHashTable *find_sent_exams(const GArray *files)
{
    GHashTable *folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ARRAY_FOREACH (const InputFile, file, files) {
        g_autofree char *path = g_build_filename("/", file->name, NULL);
        if (g_str_has_suffix(path, "/" SETTINGS_FILE))
            g_hash_table_add(folders, g_strndup(path, strlen(path) - strlen(SETTINGS_FILE)));
    }
    return folders;
}

bool intake_sent(Exam *exam, const GArray *files, const char *encoding, IntakeCounts *counts,
                 GError **error)
{
    if (encoding && !check_encoding(encoding, error))
        return false;
    g_auto(Intake) intake = intake_new(exam, encoding, counts);
    if (!expect_programs(&intake, exam->settings, error))
        return false;
    intake.shown = "";
    intake.real = "/";
    intake.sent_exams = find_sent_exams(files);

    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(InputFile));
    g_array_sort(g_array_append_vals(sorted, files->data, files->len), by_name);
    ARRAY_FOREACH (const InputFile, file, sorted)
        input_walk_sent(file, visit, &intake);
    return finish(&intake, error);
}
