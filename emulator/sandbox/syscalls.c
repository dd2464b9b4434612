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
    SCMP_SYS(mq_open), SCMP_SYS(syslog),         SCMP_SYS(fallocate),
};

static bool refuse(scmp_filter_ctx filter, int call)
{
    return seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), call, 0) == 0;
}

static bool refuse_if(scmp_filter_ctx filter, int call, struct scmp_arg_cmp condition)
{
    return seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EPERM), call, 1, &condition) == 0;
}

static bool refuse_ways_out(scmp_filter_ctx filter)
{
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        if (!refuse(filter, refused[i]))
            return false;
    /* In a user namespace of its own it could mount a disk of any size. And some families of
     * sockets, such as a virtual machine's, know no namespaces. */
    return refuse_if(filter, SCMP_SYS(clone),
                     SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER)) &&
           refuse_if(filter, SCMP_SYS(socket), SCMP_A0(SCMP_CMP_NE, AF_UNIX));
}

static bool refuse_shared_memory(scmp_filter_ctx filter)
{
    const int shared = MAP_SHARED | MAP_ANONYMOUS;
    return refuse(filter, SCMP_SYS(memfd_create)) && refuse(filter, SCMP_SYS(shmget)) &&
           refuse_if(filter, SCMP_SYS(mmap), SCMP_A3(SCMP_CMP_MASKED_EQ, shared, shared));
}

bool syscalls_write_filter(int fd, bool for_gpu)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    /* NVIDIA's driver may need shared memory. */
    bool written = refuse_ways_out(filter) && (for_gpu || refuse_shared_memory(filter)) &&
                   seccomp_export_bpf(filter, fd) == 0;
    seccomp_release(filter);
    return written;
}
