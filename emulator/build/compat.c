/*
 * Windows ignores case in file names and takes `\` for `/`, and a project's include paths are not
 * known here. So for each `#include "Util\Timer.H"` a header of exactly that name is made, which
 * includes the file that was meant. The compiler comes to it only when it has found no other.
 */
#include "emulator/build/compat.h"

#include "emulator/sandbox/job.h"

#define EMBED(name)                                                                                \
    __asm__(".pushsection .rodata\ncompat_" #name ": .incbin \"emulator/build/compat/" #name       \
            ".h\"\n.byte 0\n.popsection");                                                         \
    extern const char compat_##name[] __attribute__((visibility("hidden")))

EMBED(prelude);
EMBED(conio);
EMBED(tchar);
EMBED(windows);

static const struct {
    const char *name, *text;
} headers[] = {
    {"prelude.h", compat_prelude}, {"conio.h", compat_conio}, {"tchar.h", compat_tchar},
    {"windows.h", compat_windows}, {"stdafx.h", ""},          {"pch.h", ""},
    {"sdkddkver.h", ""},           {"intrin.h", ""},
};

GStrv compat_includes(GBytes *text)
{
    g_autofree char *source = job_text(text);
    g_autoptr(GRegex) line = g_regex_new(
        "^[ \\t]*#[ \\t]*include[ \\t]*[\"<]([^\">\\n]{1,200})[\">]", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(line, source, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}

/* "..\Util\Timer.H" is "/util/timer.h". */
static char *fold(const char *path)
{
    g_autofree char *folded = g_strdelimit(g_utf8_casefold(path, -1), "\\", '/');
    return g_canonicalize_filename(folded, "/");
}

bool compat_include_matches(const char *include, const char *name)
{
    g_autofree char *wanted = fold(include), *offered = fold(name);
    return g_str_has_suffix(offered, wanted);
}

static void add_missing(Bundle *files, const char *include, const GPtrArray *sources)
{
    if (!source_name_is_safe(include))
        return;
    for (guint i = 0; i < sources->len; i++) {
        const SourceFile *source = sources->pdata[i];
        if (compat_include_matches(include, source->name)) {
            g_autofree char *text =
                g_strdup_printf("#include \"../" SOURCE_FOLDER "/%s\"\n", source->name);
            bundle_add_text(files, COMPAT_FOLDER, include, text);
            return;
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++)
        if (compat_include_matches(include, headers[i].name))
            bundle_add_text(files, COMPAT_FOLDER, include, headers[i].text);
}

/* `void main(P)` becomes a function of another name, since it may have a bare `return`, with a
 * proper main() before it on the same line. */
static gboolean wrap_void_main(const GMatchInfo *match, GString *out, G_GNUC_UNUSED void *data)
{
    g_autofree char *parameters = g_match_info_fetch(match, 1);
    g_autofree char *flat = g_strdelimit(g_strdup(parameters), "\r\n", ' ');
    g_string_append_printf(out,
                           "void void_main(%s); int main(int argc, char **argv) "
                           "{ void_main(%s); return 0; } void void_main(%s)",
                           flat, strchr(flat, ',') ? "argc, argv" : "", parameters);
    return FALSE;
}

void compat_lay_out(Bundle *files, const GPtrArray *sources)
{
    g_autoptr(GRegex) void_main = g_regex_new(
        "(?<![^\\n])[ \\t]*void[ \\t]+(?:_t)?main[ \\t]*\\(([^()]*)\\)(?!\\s*;)", 0, 0, NULL);
    bundle_add_text(files, COMPAT_FOLDER, "prelude.h", compat_prelude);
    for (guint i = 0; i < sources->len; i++) {
        const SourceFile *source = sources->pdata[i];
        g_autofree char *text = job_text(source->text);
        g_autofree char *mended =
            g_regex_replace_eval(void_main, text, -1, 0, 0, wrap_void_main, NULL, NULL);
        bundle_add_text(files, SOURCE_FOLDER, source->name, mended ?: text);
        g_auto(GStrv) includes = compat_includes(source->text);
        for (char **include = includes; *include; include++)
            add_missing(files, *include, sources);
    }
}
