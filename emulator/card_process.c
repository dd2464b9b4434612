/*
 * The program may have come with libraries and a loader of its own, in a folder that the sandbox
 * does not see. So those that are loaded now are mounted under /card, and the loader is started by
 * name. The system's own are left where they are, since each mount slows every start.
 */
#include "emulator/card_process.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <unistd.h>

#define CARD_FLAG "--be-emulated-card"
#define SOUGHT_FILE "sought.%u"

enum { WORD_FLAG = 1, WORD_MODULES, WORD_INSTRUCTIONS, WORD_MEMORY, WORD_COUNT };

bool card_process_is_asked_for(char **argv)
{
    return g_strv_length(argv) == WORD_COUNT && g_str_equal(argv[WORD_FLAG], CARD_FLAG);
}

/* Of GBytes. */
static GPtrArray *read_sought(void)
{
    GPtrArray *sought = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    while (true) {
        g_autofree char *path = g_strdup_printf(SOUGHT_FILE, sought->len);
        char *bytes = NULL;
        gsize size = 0;
        if (!g_file_get_contents(path, &bytes, &size, NULL))
            return sought;
        g_ptr_array_add(sought, g_bytes_new_take(bytes, size));
    }
}

int card_process_main(char **argv)
{
    guint count = g_ascii_strtoull(argv[WORD_MODULES], NULL, 10);
    g_autofree CardModule *modules = g_new0(CardModule, count);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    for (guint i = 0; i < count && !error; i++) {
        g_autofree char *ptx_path = g_strdup_printf(BINARY_PTX, i);
        g_autofree char *log_path = g_strdup_printf(BINARY_PTXAS_LOG, i);
        char *ptx = NULL, *log = NULL;
        if (g_file_get_contents(ptx_path, &ptx, NULL, &error))
            g_file_get_contents(log_path, &log, NULL, &error);
        g_ptr_array_add(texts, ptx);
        g_ptr_array_add(texts, log);
        modules[i] = (CardModule){.ptx = ptx, .ptxas_log = log};
    }
    g_autoptr(GPtrArray) sought = read_sought();
    CardSetup setup = {
        .sought = sought->len ? sought : NULL,
        .socket_fd = CARD_SOCKET_FD,
        .memory_fd = CARD_MEMORY_FD,
        .report_fd = STDOUT_FILENO,
        .modules = modules,
        .module_count = count,
        .limits = {.instructions = g_ascii_strtoull(argv[WORD_INSTRUCTIONS], NULL, 10),
                   .memory_bytes = g_ascii_strtoull(argv[WORD_MEMORY], NULL, 10)},
    };
    if (!error && card_serve(&setup, &error))
        return EXIT_SUCCESS;
    (void)fputs(error->message, stderr);
    return EXIT_FAILURE;
}

/* Returns the path that the card finds the file at. */
static const char *mount(CardProcess *process, const char *path, const char *name)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *seen_as = g_build_filename("/card", name, NULL);
    JobMount added = {g_string_chunk_insert(process->texts, whole),
                      g_string_chunk_insert(process->texts, seen_as)};
    g_array_append_val(process->mounts, added);
    return added.seen_as;
}

static int list_library(struct dl_phdr_info *library, G_GNUC_UNUSED size_t size, void *paths)
{
    /* The program has no name here, and the kernel's own library has no folder. */
    if (strchr(library->dlpi_name, '/'))
        g_ptr_array_add(paths, g_canonicalize_filename(library->dlpi_name, NULL));
    return 0;
}

/* Every sandbox has /usr and /lib. */
static bool is_of_the_system(const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    return real && g_str_has_prefix(real, "/usr/") &&
           (g_str_has_prefix(path, "/usr/") || g_str_has_prefix(path, "/lib/"));
}

/* Mounts the libraries that the card would not see, and returns the folders to look for them in. */
static char *provide_libraries(CardProcess *process, bool no_sandbox)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    dl_iterate_phdr(list_library, paths);
    GString *folders = g_string_new(no_sandbox ? "" : "/card");
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autofree char *folder = g_path_get_dirname(path);
        if (no_sandbox || is_of_the_system(path))
            g_string_append_printf(folders, "%s%s", folders->len ? ":" : "", folder);
        else
            mount(process, path, strrchr(path, '/'));
    }
    return g_string_free(folders, FALSE);
}

static void add_number(GStrvBuilder *words, guint64 number)
{
    g_autofree char *word = g_strdup_printf("%" G_GUINT64_FORMAT, number);
    g_strv_builder_add(words, word);
}

/* The words that start this program again. */
static void add_self(GStrvBuilder *words, CardProcess *process, bool no_sandbox)
{
    /* Unlike /proc/self/exe, it names the program when the loader was started by name too. */
    const char *self = GSIZE_TO_POINTER(getauxval(AT_EXECFN));
    Dl_info loader;
    dladdr(GSIZE_TO_POINTER(_r_debug.r_ldbase), &loader);
    g_autofree char *folders = provide_libraries(process, no_sandbox);
    g_autofree char *whole = g_canonicalize_filename(self, NULL);
    g_strv_builder_add_many(
        words, no_sandbox ? loader.dli_fname : mount(process, loader.dli_fname, "loader"),
        "--library-path", folders, no_sandbox ? whole : mount(process, whole, "gpuexam"), NULL);
}

CardProcess card_process_new(const Binaries *binaries, CardLimits limits)
{
    CardProcess process = {
        .files = bundle_new(),
        .mounts = g_array_new(FALSE, FALSE, sizeof(JobMount)),
        .texts = g_string_chunk_new(4096),
    };
    GHashTableIter files;
    g_hash_table_iter_init(&files, binaries->files);
    for (void *name, *bytes; g_hash_table_iter_next(&files, &name, &bytes);)
        if (!g_str_equal(name, BINARY_EMULATED) && !g_str_equal(name, BINARY_REAL))
            bundle_add(process.files, "", name, bytes);

    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    add_self(words, &process, binaries->no_sandbox);
    g_strv_builder_add(words, CARD_FLAG);
    add_number(words, binaries->module_count);
    add_number(words, limits.instructions);
    add_number(words, limits.memory_bytes);
    process.command = g_strv_builder_end(words);
    return process;
}

void card_process_seek(CardProcess *process, const GPtrArray *sought)
{
    for (guint i = 0; sought && i < sought->len; i++) {
        g_autofree char *path = g_strdup_printf(SOUGHT_FILE, i);
        bundle_add(process->files, "", path, sought->pdata[i]);
    }
}

void card_process_clear(CardProcess *process)
{
    g_strfreev(process->command);
    g_hash_table_unref(process->files);
    g_array_unref(process->mounts);
    g_string_chunk_free(process->texts);
}
