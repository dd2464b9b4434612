#include "publish/mail/delivery.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/array.h"
#include "base/error.h"
#include "base/progress.h"
#include "document/pdf/doc_pdf.h"
#include "exam/record/mailed.h"
#include "grader/quote.h"
#include "publish/mail/smtp.h"

#define LOCK_FILE ".gpuexam-mail"

static GBytes *bytes_of(const Enclosure *enclosure, const char *caption, GError **error)
{
    return enclosure->bytes ? g_bytes_ref(enclosure->bytes)
                            : doc_to_pdf(enclosure->doc, caption, error);
}

/* `message` comes with its address and its subject. */
static SmtpResult send_letter(Smtp *smtp, const Letter *letter, SmtpMessage message, GError **error)
{
    g_autoptr(GPtrArray) held = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autofree SmtpFile *files = g_new(SmtpFile, letter->enclosures->len);
    ARRAY_FOREACH (const Enclosure, enclosure, letter->enclosures) {
        GBytes *bytes = bytes_of(enclosure, letter->subject, error);
        if (!bytes)
            return SMTP_FAILED;
        g_ptr_array_add(held, bytes);
        files[message.file_count++] = (SmtpFile){enclosure->name, bytes};
    }
    message.text = letter->text;
    message.files = files;
    return smtp_send(smtp, &message, error);
}

static bool note_sent(const Batch *batch, const Letter *letter, GError **error)
{
    Record *record = batch->exam->record;
    const char *kind = mail_kind_names[batch->kind];
    g_autofree char *who = quote_student(letter->student);
    g_autofree char *key = g_strconcat("mail.logged.", kind, NULL);
    g_autoptr(Message) entry = MESSAGE(key, ARG("student", who), ARG("address", letter->address));
    db_begin(record->db);
    record_set_mailed(record, letter->student->number, kind, letter->digest);
    record_log(record, letter->student->number, NULL, entry);
    return db_commit(record->db, error);
}

static bool deliver(const Batch *batch, Smtp *smtp, Letter *letter, GPtrArray *refusals,
                    GError **error)
{
    /* Another run may have sent it since the batch was made. */
    Record *record = batch->exam->record;
    if (!batch->again && record_was_mailed(record, letter->student->number,
                                           mail_kind_names[batch->kind], letter->digest)) {
        letter->state = LETTER_SENT;
        return true;
    }
    /* Nothing is sent that could not then be recorded. */
    db_begin(record->db);
    if (!db_commit(record->db, error))
        return false;

    g_autoptr(GError) failure = NULL;
    SmtpMessage message = {letter->student->name, letter->address, letter->subject};
    SmtpResult result = send_letter(smtp, letter, message, &failure);
    if (result == SMTP_FAILED) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    letter->state = result == SMTP_TAKEN ? LETTER_SENT : LETTER_REFUSED;
    if (result == SMTP_TAKEN)
        return note_sent(batch, letter, error);
    g_autofree char *who = quote_student(letter->student);
    g_autoptr(Message) cause = error_message(failure);
    g_ptr_array_add(refusals, MESSAGE("mail.unsent", ARG("student", who),
                                      ARG("address", letter->address), ARG("cause", cause)));
    return true;
}

static bool deliver_all(Batch *batch, const char *password, GPtrArray *refusals, GError **error)
{
    g_autoptr(Smtp) smtp = smtp_new(batch->settings, password, error);
    if (!smtp)
        return false;
    g_autoptr(Progress) progress =
        progress_new(wording_title("mail.sending"), batch_count(batch, letter_is_due));
    guint done = 0;
    PTR_ARRAY_FOREACH (Letter, letter, batch->letters) {
        if (!letter_is_due(letter))
            continue;
        if (!deliver(batch, smtp, letter, refusals, error))
            return false;
        progress_set(progress, ++done);
    }
    return true;
}

/* Two runs at once would both send the letter that neither has recorded yet. */
bool delivery_send(Batch *batch, const char *password, GPtrArray *refusals, GError **error)
{
    g_autofree char *path = exam_path(batch->exam, LOCK_FILE);
    int lock = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0) {
        g_autoptr(Message) cause = error_from_errno(errno);
        return FAIL(error, "mail.cannot-record", ARG("dir", batch->exam->dir), ARG("cause", cause));
    }
    bool sent = flock(lock, LOCK_EX | LOCK_NB) == 0 ? deliver_all(batch, password, refusals, error)
                                                    : FAIL(error, "mail.busy");
    close(lock);
    return sent;
}

bool delivery_test(const Batch *batch, const Letter *letter, const char *password, GError **error)
{
    g_autoptr(Smtp) smtp = smtp_new(batch->settings, password, error);
    g_autofree char *address = mail_address(batch->settings->from);
    g_autofree char *subject =
        WORDING_TEXT(batch->exam->wording, "letter.test", ARG("subject", letter->subject));
    SmtpMessage message = {batch->settings->sender, address, subject};
    return smtp && send_letter(smtp, letter, message, error) == SMTP_TAKEN;
}
