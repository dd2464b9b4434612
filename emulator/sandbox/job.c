#include "emulator/sandbox/job.h"

void job_result_clear(JobResult *result)
{
    g_clear_pointer(&result->input, g_bytes_unref);
    g_clear_pointer(&result->output, g_bytes_unref);
    g_clear_pointer(&result->errors, g_bytes_unref);
    g_clear_pointer(&result->products, g_hash_table_unref);
}

char *job_text(GBytes *bytes)
{
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    return g_utf8_make_valid(data ?: "", (gssize)size);
}
