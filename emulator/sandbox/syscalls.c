#include "emulator/sandbox/syscalls.h"

#include <errno.h>
#include <glib.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/socket.h>

/* The C library falls back on clone(), whose flags a filter can see, when clone3() is missing. */
static const int refused[] = {
    SCMP_SYS(clone3),  SCMP_SYS(unshare),        SCMP_SYS(setns),           SCMP_SYS(ptrace),
    SCMP_SYS(keyctl),  SCMP_SYS(add_key),        SCMP_SYS(request_key),     SCMP_SYS(bpf),
    SCMP_SYS(msgget),  SCMP_SYS(io_uring_setup), SCMP_SYS(perf_event_open), SCMP_SYS(userfaultfd),
    SCMP_SYS(mq_open), SCMP_SYS(syslog),
};

bool syscalls_write_filter(int fd, bool for_gpu)
{
    const guint32 missing = SCMP_ACT_ERRNO(ENOSYS), denied = SCMP_ACT_ERRNO(EPERM);
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    int status = 0;
    for (size_t i = 0; !status && i < G_N_ELEMENTS(refused); i++)
        status = seccomp_rule_add(filter, missing, refused[i], 0);

    /* In a user namespace of its own it could mount a disk of any size. */
    status = status   ?: seccomp_rule_add(filter, denied, SCMP_SYS(clone), 1,
                                          SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER));
    /* Some families, such as a virtual machine's, know no namespaces. */
    status = status   ?: seccomp_rule_add(filter, denied, SCMP_SYS(socket), 1,
                                          SCMP_A0(SCMP_CMP_NE, AF_UNIX));
    /* NVIDIA's driver shares memory in these ways. */
    if (!for_gpu) {
        const int shared = MAP_SHARED | MAP_ANONYMOUS;
        status = status ?: seccomp_rule_add(filter, missing, SCMP_SYS(memfd_create), 0);
        status = status ?: seccomp_rule_add(filter, missing, SCMP_SYS(shmget), 0);
        status = status ?: seccomp_rule_add(filter, denied, SCMP_SYS(mmap), 1,
                                            SCMP_A3(SCMP_CMP_MASKED_EQ, shared, shared));
    }
    status = status ?: seccomp_export_bpf(filter, fd);
    seccomp_release(filter);
    errno = -status;
    return status == 0;
}
