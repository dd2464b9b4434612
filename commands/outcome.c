#include "commands/outcome.h"

Outcome outcome_new(void)
{
    return (Outcome){
        .done = message_list_new(),
        .warnings = message_list_new(),
        .problems = message_list_new(),
    };
}

void outcome_clear(Outcome *outcome)
{
    g_clear_pointer(&outcome->done, g_ptr_array_unref);
    g_clear_pointer(&outcome->warnings, g_ptr_array_unref);
    g_clear_pointer(&outcome->problems, g_ptr_array_unref);
}

void outcome_add_all(GPtrArray *list, const GPtrArray *messages)
{
    for (guint i = 0; i < messages->len; i++)
        g_ptr_array_add(list, message_copy(messages->pdata[i]));
}
