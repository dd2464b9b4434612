#include "formats/files/converter.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/scratch.h"

#define STANDARD_OUTPUT "stdout"

static void set_limit(int resource, rlim_t most)
{
    setrlimit(resource, &(struct rlimit){most, most});
}

/* The alarm outlives exec(), and the group takes in what the child starts. */
static void confine(const Converter *converter)
{
    setpgid(0, 0);
    set_limit(RLIMIT_DATA, (rlim_t)converter->memory_mb * MEGABYTE);
    set_limit(RLIMIT_FSIZE, (rlim_t)LIMIT_FILE_MB * MEGABYTE);
    set_limit(RLIMIT_CPU, converter->seconds + 1);
    set_limit(RLIMIT_CORE, 0);

    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    (void)signal(SIGALRM, SIG_DFL);
    alarm(converter->seconds);
}

static bool reopen(int descriptor, const char *path, int flags)
{
    int opened = open(path, flags, S_IRUSR | S_IWUSR);
    return opened >= 0 && dup2(opened, descriptor) >= 0;
}

/* Runs in the child, on the parent's memory, and so makes nothing but system calls. */
static G_NORETURN void become(const Converter *converter, const char *folder, char *const *command,
                              char *const *environment)
{
    confine(converter);
    if (chdir(folder) == 0 && reopen(STDIN_FILENO, "/dev/null", O_RDONLY) &&
        reopen(STDOUT_FILENO, converter->output ? "/dev/null" : STANDARD_OUTPUT,
               O_WRONLY | O_CREAT) &&
        reopen(STDERR_FILENO, "/dev/null", O_WRONLY)) {
        closefrom(STDERR_FILENO + 1);
        execve(command[0], command, environment);
    }
    _exit(EXIT_FAILURE);
}

/* posix_spawn() cannot set limits, and g_spawn() uses fork() to do so, which copies the page tables
 * and then every page that a thread writes to. That is slow beside converting a short PDF. */
static pid_t start(const Converter *converter, const char *folder, char *const *command,
                   char *const *environment)
{
    pid_t child = vfork(); /* NOLINT(clang-analyzer-security.insecureAPI.vfork) */
    if (child == 0)
        become(converter, folder, command, environment); /* NOLINT(clang-analyzer-unix.Vfork) */
    return child;
}

/* Returns its wait status. It is reaped last, so that its group's number cannot be reused. */
static int wait_for(pid_t child)
{
    siginfo_t ended;
    while (waitid(P_PID, child, &ended, WEXITED | WNOWAIT) < 0 && errno == EINTR)
        continue;
    kill(-child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    return status;
}

static bool fail_to_convert(const Converter *converter, GError **error)
{
    return FAIL(error, "input.not-converted", ARG("program", converter->command[0]));
}

static bool run_in(const char *folder, const Converter *converter, GError **error)
{
    g_autofree char *program = g_find_program_in_path(converter->command[0]);
    if (!program)
        return FAIL(error, "input.no-converter", ARG("program", converter->command[0]),
                    ARG("packages", converter->packages));

    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, program);
    g_strv_builder_addv(words, (const char **)converter->command + 1);
    g_auto(GStrv) command = g_strv_builder_end(words);
    g_autofree char *home = g_strconcat("HOME=", folder, NULL);
    g_autofree char *temporary = g_strconcat("TMPDIR=", folder, NULL);
    g_autofree char *path = g_strconcat("PATH=", g_getenv("PATH"), NULL);
    char *environment[] = {home, temporary, path, "LC_ALL=C.UTF-8", NULL};

    pid_t child = start(converter, folder, command, environment);
    if (child < 0)
        return fail_to_convert(converter, error);
    int status = wait_for(child);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        return FAIL(error, "input.slow-converter", ARG("program", converter->command[0]),
                    ARG("seconds", converter->seconds));
    return status == 0 || fail_to_convert(converter, error);
}

static bool put_file(const char *folder, const char *name, const char *data, size_t size,
                     GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, S_IRWXU);
    return g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                    S_IRUSR | S_IWUSR, error);
}

static GBytes *convert_in(const char *folder, const Converter *converter, GBytes *input,
                          GError **error)
{
    size_t size;
    const char *data = g_bytes_get_data(input, &size);
    if (converter->settings_file && !put_file(folder, converter->settings_file, converter->settings,
                                              strlen(converter->settings), error))
        return NULL;
    if (!put_file(folder, converter->input, data, size, error) || !run_in(folder, converter, error))
        return NULL;

    g_autofree char *path =
        g_build_filename(folder, converter->output ? converter->output : STANDARD_OUTPUT, NULL);
    char *output;
    if (g_file_get_contents(path, &output, &size, NULL))
        return g_bytes_new_take(output, size);
    fail_to_convert(converter, error);
    return NULL;
}

GBytes *converter_run(const Converter *converter, GBytes *input, GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(error);
    return scratch ? convert_in(scratch->path, converter, input, error) : NULL;
}
