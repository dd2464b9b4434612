#include "base/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/record_file.h"

static bool fail_errno(int number, GError **error)
{
    g_autoptr(Message) cause = error_from_errno(number);
    error_set(error, GPUEXAM_ERROR_FAILED, cause->key, cause->args);
    return false;
}

static int open_to_read(const char *path, GError **error)
{
    struct stat status;
    if (stat(path, &status) == 0 && record_file_is_held(&status)) {
        (void)FAIL(error, DISK_IS_RECORD);
        return -1;
    }
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (fd < 0)
        fail_errno(errno, error);
    return fd;
}

static bool read_to_end(int fd, GByteArray *data, GError **error)
{
    const guint limit = LIMIT_FILE_MB * MEGABYTE;
    struct stat status;
    if (fstat(fd, &status) != 0)
        return fail_errno(errno, error);
    if (S_ISDIR(status.st_mode))
        return fail_errno(EISDIR, error);
    if (S_ISFIFO(status.st_mode))
        fcntl(fd, F_SETFL, 0);
    else if (!S_ISREG(status.st_mode))
        return FAIL(error, "input.not-a-file");

    while (status.st_size <= limit) {
        guint8 piece[64 * 1024];
        ssize_t count = TEMP_FAILURE_RETRY(read(fd, piece, sizeof piece));
        if (count <= 0)
            return count == 0 || fail_errno(errno, error);
        if (data->len + count > limit)
            break;
        g_byte_array_append(data, piece, count);
    }
    return FAIL(error, "input.large", ARG("megabytes", LIMIT_FILE_MB));
}

GBytes *disk_read(const char *path, GError **error)
{
    int fd = open_to_read(path, error);
    if (fd < 0)
        return NULL;
    g_autoptr(GByteArray) data = g_byte_array_sized_new(1);
    bool whole = read_to_end(fd, data, error);
    close(fd);
    return whole ? g_byte_array_free_to_bytes(g_steal_pointer(&data)) : NULL;
}

GBytes *disk_map(const char *path, GError **error)
{
    int fd = open_to_read(path, error);
    if (fd < 0)
        return NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, FALSE, error);
    close(fd);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}
