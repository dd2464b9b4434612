#include "emulator/check/source.h"

#include <stdlib.h>
#include <string.h>

/* The C++ runtime's demangler, which has no header for C. */
char *demangle(const char *symbol, char *buffer, size_t *size,
               int *status) __asm__("__cxa_demangle");

/* A program is built in a temporary folder, and the toolkit is installed under another root. */
static bool have_one_root(const char *file, const char *other)
{
    if (file[0] != '/' || other[0] != '/')
        return file[0] != '/';
    return strncmp(file, other, strcspn(file + 1, "/") + 2) == 0;
}

FaultPlace source_place(const PtxModule *module, const PtxInstruction *instruction)
{
    const PtxLocation *at = &module->locations[instruction->location], *outermost = at;
    while (outermost->inlined_at)
        outermost = &module->locations[outermost->inlined_at];
    while (at != outermost &&
           !(at->file && outermost->file && have_one_root(at->file, outermost->file)))
        at = &module->locations[at->inlined_at];
    return (FaultPlace){.file = at->file, .line = at->line};
}

static char *demangled(const char *symbol)
{
    /* Without the prefix, a kernel called `f` would be read as the type `float`. */
    char *name = g_str_has_prefix(symbol, "_Z") ? demangle(symbol, NULL, NULL, NULL) : NULL;
    char *copy = g_strdup(name ? name : symbol);
    free(name);
    return copy;
}

static void cut_parameters(char *name)
{
    if (!g_str_has_suffix(name, ")"))
        return;
    int depth = 0;
    for (size_t at = strlen(name); at-- > 0;) {
        depth += (name[at] == ')') - (name[at] == '(');
        if (depth == 0) {
            name[at] = '\0';
            return;
        }
    }
}

char *source_kernel_name(const char *symbol)
{
    g_autofree char *name = demangled(symbol);
    cut_parameters(name);
    return g_strdup(g_str_has_prefix(name, "void ") ? name + strlen("void ") : name);
}

char *source_variable_name(const char *symbol)
{
    g_autofree char *name = demangled(symbol);
    const char *scope = g_strrstr(name, "::");
    return g_strdup(scope ? scope + strlen("::") : name);
}
