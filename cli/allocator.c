/* Before 2.76, GLib has an allocator of its own for strings, arrays and lists, which is slower than
 * mimalloc. It can be turned off only before GLib's constructors have run. */
#include <glib.h>

static void use_malloc_alone(void)
{
    G_GNUC_BEGIN_IGNORE_DEPRECATIONS
    g_slice_set_config(G_SLICE_CONFIG_ALWAYS_MALLOC, TRUE);
    G_GNUC_END_IGNORE_DEPRECATIONS
}

__attribute__((section(".preinit_array"), used)) static void (*at_start)(void) = use_malloc_alone;
