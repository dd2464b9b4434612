#include "base/error.h"

#include <errno.h>

typedef struct {
    Message *message;
} GpuexamErrorPrivate;

static void gpuexam_error_private_init(GpuexamErrorPrivate *details)
{
    details->message = NULL;
}

static void gpuexam_error_private_copy(const GpuexamErrorPrivate *from, GpuexamErrorPrivate *to)
{
    to->message = message_copy(from->message);
}

static void gpuexam_error_private_clear(GpuexamErrorPrivate *details)
{
    message_free(details->message);
}

G_DEFINE_EXTENDED_ERROR(GpuexamError, gpuexam_error)

void error_set(GError **error, GpuexamError code, const char *key, const Arg *args)
{
    if (!error)
        return;
    GError *made = g_error_new_literal(GPUEXAM_ERROR, code, key);
    gpuexam_error_get_private(made)->message = message_new(key, args);
    g_propagate_error(error, made);
}

void error_wrap(GError **error, const char *key, const Arg *args)
{
    if (!error)
        return;
    g_autoptr(GError) inner = g_steal_pointer(error);
    g_assert(inner);
    g_autoptr(Message) cause = error_message(inner);

    g_autoptr(GArray) all = g_array_new(TRUE, TRUE, sizeof(Arg));
    for (const Arg *arg = args; arg->name; arg++)
        g_array_append_vals(all, arg, 1);
    g_array_append_vals(all, ARGS(ARG("cause", cause)), 1);

    GpuexamError code = inner->domain == GPUEXAM_ERROR ? inner->code : GPUEXAM_ERROR_FAILED;
    error_set(error, code, key, (const Arg *)all->data);
}

Message *error_message(const GError *error)
{
    if (error->domain == GPUEXAM_ERROR)
        return message_copy(gpuexam_error_get_private(error)->message);
    return MESSAGE("system.verbatim", ARG("text", error->message));
}

Message *error_from_errno(int number)
{
    static const struct {
        int number;
        const char *key;
    } common[] = {
        {ENOENT, "system.no-such-file"}, {EACCES, "system.not-allowed"},
        {EPERM, "system.not-allowed"},   {EROFS, "system.read-only"},
        {ENOSPC, "system.disk-full"},    {EDQUOT, "system.disk-full"},
        {EISDIR, "system.is-folder"},    {ENOTDIR, "system.not-folder"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(common); i++)
        if (common[i].number == number)
            return MESSAGE(common[i].key);
    return MESSAGE("system.verbatim", ARG("text", g_strerror(number)));
}
