/* The system calls that a student's program has no use for, and that reach past its namespaces or
 * take memory that is charged to no process. */
#pragma once

#include <stdbool.h>

/* Writes the seccomp filter as bubblewrap reads it. */
bool syscalls_write_filter(int fd, bool for_gpu);
