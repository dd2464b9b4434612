#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/append.h"
#include "base/disk.h"
#include "base/error.h"
#include "base/letters.h"
#include "base/record_file.h"

#define TEMPORARY_NAME ".gpuexam-XXXXXX.tmp"

enum { NAME_BYTES = 120 };

struct Output {
    char *path;      /* the final name */
    char *target;    /* where that leads, or the staged name */
    char *temporary; /* NULL once committed, and for a device or a pipe, which is written to */
    int descriptor;
};

bool output_is_unfinished(const char *name)
{
    return g_str_has_prefix(name, OUTPUT_STAGED_PREFIX) ||
           g_pattern_match_simple(".gpuexam-??????.tmp", name);
}

/* Where the prefix stands in the path of a staged file: in its own name, or in a folder's. */
static const char *staged_mark(const char *path)
{
    const char *slash = g_strrstr(path, "/" OUTPUT_STAGED_PREFIX);
    return slash ? slash + 1 : g_str_has_prefix(path, OUTPUT_STAGED_PREFIX) ? path : NULL;
}

static char *final_name(const char *path)
{
    const char *mark = staged_mark(path);
    if (!mark)
        return g_strdup(path);
    return g_strdup_printf("%.*s%s", (int)(mark - path), path, mark + strlen(OUTPUT_STAGED_PREFIX));
}

/* A staged file is hidden already, and so is written under its own name. */
static int create_temporary(Output *output, const char *folder)
{
    bool is_staged = staged_mark(output->target);
    g_autofree char *name =
        is_staged ? g_strdup(output->target) : g_build_filename(folder, TEMPORARY_NAME, NULL);
    int flags = O_WRONLY | O_CLOEXEC;
    int descriptor = is_staged ? open(name, flags | O_CREAT | O_TRUNC | O_NOFOLLOW, 0666)
                               : g_mkstemp_full(name, flags, 0666);
    if (descriptor >= 0)
        output->temporary = g_steal_pointer(&name);
    return descriptor;
}

static int open_temporary(Output *output)
{
    g_autofree char *folder = g_path_get_dirname(output->target);
    int descriptor = create_temporary(output, folder);
    if (descriptor < 0 && errno == ENOENT && g_mkdir_with_parents(folder, 0777) == 0)
        return create_temporary(output, folder);
    return descriptor;
}

/* What is there already keeps its nature: a link still points to the file, a private file stays
 * private, and /dev/stdout is not replaced. */
static int open_target(Output *output, const char *path, const struct stat *old)
{
    if (old && !S_ISREG(old->st_mode))
        return open(output->path, O_WRONLY | O_CLOEXEC);

    g_autofree char *real = old ? realpath(path, NULL) : NULL;
    output->target = g_strdup(real ? real : path);
    int descriptor = open_temporary(output);
    if (descriptor >= 0 && old)
        fchmod(descriptor, (old->st_mode & ACCESSPERMS) | S_IRUSR | S_IWUSR);
    return descriptor;
}

Output *output_begin(const char *path, GError **error)
{
    g_autoptr(Output) output = g_new(Output, 1);
    *output = (Output){.path = final_name(path), .descriptor = -1};
    struct stat old;
    bool exists = stat(output->path, &old) == 0;
    if (exists && record_file_is_held(&old)) {
        g_autoptr(Message) cause = MESSAGE(DISK_IS_RECORD);
        (void)FAIL(error, "system.cannot-write", ARG("file", output->path), ARG("cause", cause));
        return NULL;
    }
    output->descriptor = open_target(output, path, exists ? &old : NULL);
    if (output->descriptor >= 0)
        return g_steal_pointer(&output);
    output_fail(output, errno, error);
    return NULL;
}

const char *output_temporary_path(const Output *output)
{
    return output->temporary ? output->temporary : output->path;
}

bool output_commit(Output *output, GError **error)
{
    /* A network file system may report a full disk only on closing. */
    int closed = close(output->descriptor);
    output->descriptor = -1;
    bool moves = output->temporary && !g_str_equal(output->temporary, output->target);
    if (closed != 0 || (moves && rename(output->temporary, output->target) != 0))
        return output_fail(output, errno, error);
    g_clear_pointer(&output->temporary, g_free);
    return true;
}

bool output_fail(const Output *output, int number, GError **error)
{
    g_autoptr(Message) cause = error_from_errno(number);
    return FAIL(error, "system.cannot-write", ARG("file", output->path), ARG("cause", cause));
}

void output_free(Output *output)
{
    if (!output)
        return;
    if (output->descriptor >= 0)
        close(output->descriptor);
    if (output->temporary)
        unlink(output->temporary);
    g_free(output->path);
    g_free(output->target);
    g_free(output->temporary);
    g_free(output);
}

bool output_write(const char *path, const void *data, size_t size, GError **error)
{
    g_autoptr(Output) output = output_begin(path, error);
    if (!output)
        return false;
    for (size_t done = 0; done < size;) {
        ssize_t written = write(output->descriptor, (const char *)data + done, size - done);
        if (written < 0 && errno != EINTR)
            return output_fail(output, errno, error);
        done += MAX(written, 0);
    }
    return output_commit(output, error);
}

bool output_write_bytes(const char *path, GBytes *bytes, GError **error)
{
    return output_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

bool output_flush(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    /* Some file systems cannot flush a folder. */
    bool flushed = fsync(descriptor) == 0 || errno == EINVAL;
    return close(descriptor) == 0 && flushed;
}

/* Windows takes these for devices, whatever follows a dot. */
static bool is_reserved(const char *name)
{
    static const char *const plain[] = {"CON", "PRN", "AUX", "NUL"};
    size_t length = strcspn(name, ".");
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++)
        if (length == 3 && g_ascii_strncasecmp(name, plain[i], 3) == 0)
            return true;
    return length == 4 && g_ascii_isdigit(name[3]) &&
           (g_ascii_strncasecmp(name, "COM", 3) == 0 || g_ascii_strncasecmp(name, "LPT", 3) == 0);
}

static gunichar safe_character(gunichar c)
{
    if (letter_is_plain(c))
        return c;
    if (g_unichar_isspace(c))
        return ' ';
    bool forbidden = c < 0x80 && strchr("<>:\"/\\|?*", (int)c);
    return forbidden || !g_unichar_isprint(c) ? '_' : c;
}

char *output_file_name(const char *text)
{
    g_autofree char *composed = letters_compose(text);
    GString *name = g_string_new(NULL);
    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        gunichar c = safe_character(letter_at(at));
        if (c == ' ' && (name->len == 0 || name->str[name->len - 1] == ' '))
            continue;
        if (name->len == 0 && (c == '.' || c == '-' || c == '~'))
            c = '_';
        /* One byte is kept for the mark before a reserved name. */
        if (name->len + g_unichar_to_utf8(c, NULL) >= NAME_BYTES)
            break;
        append_letter(name, c);
    }
    while (name->len > 0 && strchr(". ", name->str[name->len - 1]))
        g_string_truncate(name, name->len - 1);
    if (name->len == 0 || is_reserved(name->str))
        g_string_prepend_c(name, '_');
    return g_string_free(name, FALSE);
}
