/* HTTP, by libmicrohttpd: a whole request in, a whole page out. It knows nothing of exams.
 * Each connection has a thread, so a handler may wait. Nothing here is logged. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    HTTP_OK = 200,
    HTTP_SEE_OTHER = 303,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_BAD_METHOD = 405,
    HTTP_CONFLICT = 409,
    HTTP_TOO_LARGE = 413,
    HTTP_UNPROCESSABLE = 422,
    HTTP_TOO_MANY = 429,
    HTTP_UNAVAILABLE = 503,
} HttpStatus;

typedef struct {
    char *name; /* as the browser gives it; it may hold folders, and anything else */
    GBytes *bytes;
} Upload;

typedef struct {
    const char *path;
    bool posted;
    HttpStatus fault;   /* HTTP_OK, or why the request could not be taken in whole */
    GHashTable *fields; /* for request_field() */
    GArray *uploads;    /* of Upload; empty files are left out */
    gint64 time;        /* when its last byte came */
    struct MHD_Connection *connection;
} Request;

/* "" when the request has none of that name. */
const char *request_header(const Request *request, const char *name);
const char *request_cookie(const Request *request, const char *name);

/* A field of the query or the form, in UTF-8; "" when there is none. The values of a name that is
 * given several times are joined by commas. */
const char *request_field(const Request *request, const char *name);

/* A field that is a whole number up to `max`; else 0. */
gint64 request_number(const Request *request, const char *name, gint64 max);

typedef struct {
    HttpStatus status;
    char *text;   /* the page, or with HTTP_SEE_OTHER the address; owned */
    char *cookie; /* to set; owned, or NULL */

    /* In place of a page. */
    GBytes *bytes;    /* owned */
    const char *type; /* a constant */
    char *download;   /* the name to save it under; owned, or NULL to show it */
} Reply;

Reply reply_redirect(char *address_taken);

/* A browser saves it, and never shows or runs it. It takes `bytes`. */
Reply reply_download(GBytes *bytes, const char *name);

typedef struct {
    /* How long a body sent to `path` may be. It is asked before any of the body is kept. */
    size_t (*allowance)(const char *path, void *data);
    Reply (*answer)(const Request *request, void *data);
    void *data;
    const char *policy; /* the content security policy of every page */
    bool sends_origin;  /* a browser names the origin of a form only if it may send a referrer */
    size_t max_field_bytes;
    /* A browser reads no reply until it has sent all, so a refused body is drained, up to this. */
    size_t max_body_bytes;
    guint max_files;
} HttpHandler;

#define HTTP_HOST "127.0.0.1"
#define HTTP_PORT "8080"

typedef struct {
    char *host;  /* a numeric address */
    gint64 port; /* 0 for any free one */
    gint64 idle_seconds;
} HttpOptions;

typedef struct Http Http;

Http *http_start(const HttpOptions *options, const HttpHandler *handler, GError **error);
int http_port(const Http *http);

/* Waits for the handlers that are running. */
void http_stop(Http *http);
