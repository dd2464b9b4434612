/* GErrors that carry a Message, so that they can be told in either language. Their own
 * `message` field holds only the key: for words, give error_message() to a Wording. */
#pragma once

#include "base/message.h"

#define GPUEXAM_ERROR (gpuexam_error_quark())
GQuark gpuexam_error_quark(void);

typedef enum { GPUEXAM_ERROR_FAILED, GPUEXAM_ERROR_USAGE } GpuexamError;

/* Sets the error and is false: `return FAIL(error, "roster.empty", ARG("file", path));` */
#define FAIL(error, key, ...)                                                                      \
    (error_set(error, GPUEXAM_ERROR_FAILED, key, ARGS(__VA_ARGS__)), false)

/* The same for a wrong command line. */
#define FAIL_USAGE(error, key, ...)                                                                \
    (error_set(error, GPUEXAM_ERROR_USAGE, key, ARGS(__VA_ARGS__)), false)

/* Makes an error that is already set the {{cause}} of another, and is false:
 * `return FAIL_AROUND(error, "place.line", ARG("file", path), ARG("line", 7));` */
#define FAIL_AROUND(error, key, ...) (error_wrap(error, key, ARGS(__VA_ARGS__)), false)

void error_set(GError **error, GpuexamError code, const char *key, const Arg *args);
void error_wrap(GError **error, const char *key, const Arg *args);

/* A new message from any GError; one from another library keeps its own words. */
Message *error_message(const GError *error);

/* A new message for an errno value. */
Message *error_from_errno(int number);
