#include "grader/intake/received.h"

#include <gnutls/crypto.h>

#include "base/error.h"
#include "grader/quote.h"

Received *received_new(const InputFile *file, const char *encoding)
{
    Received *received = g_new(Received, 1);
    *received = (Received){
        .name = quote_line(file->name),
        .bytes = file->bytes ? g_bytes_ref(file->bytes) : NULL,
        .modified = file->modified,
        .encoding = encoding,
        .fault = message_copy(file->fault),
        .warnings = message_list_new(),
    };
    return received;
}

/* GnuTLS uses the processor's own SHA-256, and GLib does not. */
static char *digest_of(GBytes *bytes)
{
    guchar sum[32];
    if (gnutls_hash_fast(GNUTLS_DIG_SHA256, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                         sum) != 0)
        g_error("GnuTLS has no SHA-256");
    size_t size = 2 * sizeof sum + 1;
    char *text = g_malloc(size);
    gnutls_hex_encode(&(gnutls_datum_t){sum, sizeof sum}, text, &size);
    return text;
}

void received_take_digest(Received *received)
{
    received->digest = received->bytes ? digest_of(received->bytes) : g_strdup("");
}

void received_read_content(Received *received)
{
    if (!received->bytes)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Book) book = input_read(received->bytes, received->encoding, &error);
    for (guint i = 0; book && i < book->warnings->len; i++)
        g_ptr_array_add(received->warnings, message_copy(book->warnings->pdata[i]));
    received->read_as = book ? g_strdup(book->encoding) : NULL;
    received->submissions = book ? submissions_read(book, received->warnings, &error) : NULL;
    if (!received->submissions) {
        received->fault = error_message(error);
        received->for_a_person = input_kind(received->bytes) == INPUT_PICTURE;
    }
}

Received *received_read(const InputFile *file, const char *encoding)
{
    Received *received = received_new(file, encoding);
    received_take_digest(received);
    received_read_content(received);
    return received;
}

Received *received_from_answers(const char *name, Submission *taken)
{
    g_autoptr(json_t) json = submission_to_json(taken);
    char *text = json_print(json);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    Received *received = received_new(&(InputFile){name, bytes}, NULL);
    received_take_digest(received);
    received->submissions = g_ptr_array_new_with_free_func((GDestroyNotify)submission_free);
    g_ptr_array_add(received->submissions, taken);
    return received;
}

void received_free(Received *received)
{
    if (!received)
        return;
    g_free(received->name);
    g_clear_pointer(&received->bytes, g_bytes_unref);
    g_free(received->digest);
    g_free(received->read_as);
    g_clear_pointer(&received->submissions, g_ptr_array_unref);
    message_free(received->fault);
    g_ptr_array_unref(received->warnings);
    g_clear_pointer(&received->pages, g_ptr_array_unref);
    g_free(received);
}
