#include "base/message.h"

Arg arg_text(const char *name, const char *text)
{
    return (Arg){name, ARG_TEXT, .text = text};
}

Arg arg_integer(const char *name, gint64 integer)
{
    return (Arg){name, ARG_INTEGER, .integer = integer};
}

Arg arg_real(const char *name, double real)
{
    return (Arg){name, ARG_REAL, .real = real};
}

Arg arg_message(const char *name, const Message *message)
{
    return (Arg){name, ARG_MESSAGE, .message = message};
}

Arg arg_doc(const char *name, const Doc *doc)
{
    return (Arg){name, ARG_DOC, .doc = doc};
}

static Message *message_allocate(const char *key, size_t arg_count)
{
    Message *message = g_malloc0(sizeof(Message) + (arg_count + 1) * sizeof(Arg));
    message->key = g_strdup(key);
    return message;
}

Message *message_new(const char *key, const Arg *args)
{
    size_t count = 0;
    while (args[count].name)
        count++;

    Message *message = message_allocate(key, count);
    for (size_t i = 0; i < count; i++) {
        Arg *arg = &message->args[i];
        *arg = args[i];
        g_assert(arg->type != ARG_DOC);
        arg->name = g_strdup(arg->name);
        if (arg->type == ARG_TEXT)
            arg->text = g_strdup(arg->text);
        else if (arg->type == ARG_MESSAGE)
            arg->message = message_copy(arg->message);
    }
    return message;
}

Message *message_copy(const Message *message)
{
    return message ? message_new(message->key, message->args) : NULL;
}

void message_free(Message *message)
{
    if (!message)
        return;
    for (Arg *arg = message->args; arg->name; arg++) {
        g_free((char *)arg->name);
        if (arg->type == ARG_TEXT)
            g_free((char *)arg->text);
        else if (arg->type == ARG_MESSAGE)
            message_free((Message *)arg->message);
    }
    g_free(message->key);
    g_free(message);
}

GPtrArray *message_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)message_free);
}

static json_t *arg_to_json(const Arg *arg)
{
    switch (arg->type) {
    case ARG_INTEGER:
        return json_integer(arg->integer);
    case ARG_REAL:
        return json_real(arg->real);
    case ARG_MESSAGE:
        return message_to_json(arg->message);
    default:
        return json_text(arg->text);
    }
}

json_t *message_to_json(const Message *message)
{
    if (!message)
        return json_null();
    json_t *args = json_object();
    for (const Arg *arg = message->args; arg->name; arg++)
        json_object_set_new(args, arg->name, arg_to_json(arg));
    return json_pack("{s:s, s:o}", "key", message->key, "args", args);
}

Message *message_from_json(const json_t *json)
{
    const char *key = json_get_text(json, "key");
    if (!key)
        return NULL;

    json_t *args = json_object_get(json, "args");
    Message *message = message_allocate(key, json_object_size(args));
    Arg *arg = message->args;
    const char *name;
    json_t *value;
    json_object_foreach (args, name, value) {
        if (json_is_integer(value))
            *arg++ = arg_integer(g_strdup(name), json_integer_value(value));
        else if (json_is_real(value))
            *arg++ = arg_real(g_strdup(name), json_real_value(value));
        else if (json_is_object(value))
            *arg++ = arg_message(g_strdup(name), message_from_json(value));
        else
            *arg++ = arg_text(g_strdup(name), g_strdup(json_string_value(value)));
    }
    return message;
}
