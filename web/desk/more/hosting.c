#include "web/desk/more/hosting.h"

#include "exam/record/log.h"
#include "exam/settings/moment.h"
#include "web/site/site.h"

#define KEPT_NAME "hosting"

enum { NEWS_KEPT = 20 };

/* `site` changes only on a POST, and those take turns. */
typedef struct {
    Site *site;
    GMutex lock; /* over what follows */
    char *address;
    GPtrArray *news;
} Hosting;

static void hosting_free(void *data)
{
    Hosting *hosting = data;
    g_clear_pointer(&hosting->site, site_stop);
    g_ptr_array_unref(hosting->news);
    g_free(hosting->address);
    g_free(hosting);
}

static Hosting *find_hosting(const View *view)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&view->shelf->lock);
    Hosting *hosting = g_datalist_get_data(&view->shelf->kept, KEPT_NAME);
    if (!hosting) {
        hosting = g_new0(Hosting, 1);
        hosting->news = message_list_new();
        g_datalist_set_data_full(&view->shelf->kept, KEPT_NAME, hosting, hosting_free);
    }
    return hosting;
}

static void keep_news(const Message *message, void *data)
{
    Hosting *hosting = data;
    g_autofree char *time = log_time(moment_now());
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&hosting->lock);
    g_ptr_array_insert(hosting->news, 0,
                       MESSAGE("log.entry", ARG("time", time), ARG("what", message)));
    if (hosting->news->len > NEWS_KEPT)
        g_ptr_array_remove_index(hosting->news, NEWS_KEPT);
}

static void set_address(Hosting *hosting, char *taken)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&hosting->lock);
    g_free(hosting->address);
    hosting->address = taken;
}

bool hosting_start(const View *view, const HttpOptions *options, GError **error)
{
    Hosting *hosting = find_hosting(view);
    if (hosting->site)
        return true;
    hosting->site = site_start(view->dir, options, keep_news, hosting, error);
    if (!hosting->site)
        return false;
    set_address(hosting, g_uri_join(G_URI_FLAGS_NONE, "http", NULL, options->host,
                                    site_port(hosting->site), "", NULL, NULL));
    return true;
}

void hosting_stop(const View *view)
{
    Hosting *hosting = find_hosting(view);
    g_clear_pointer(&hosting->site, site_stop);
    set_address(hosting, NULL);
}

char *hosting_address(const View *view)
{
    Hosting *hosting = find_hosting(view);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&hosting->lock);
    return g_strdup(hosting->address);
}

char *hosting_local_url(const View *view)
{
    char *address = hosting_address(view);
    return address ? address : g_strdup("http://" HTTP_HOST ":" HTTP_PORT);
}

GPtrArray *hosting_news(const View *view)
{
    Hosting *hosting = find_hosting(view);
    GPtrArray *news = message_list_new();
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&hosting->lock);
    outcome_add_all(news, hosting->news);
    return news;
}
