#include "generator/random.h"

#include <gnutls/crypto.h>
#include <sys/random.h>

Random random_seeded(const char *secret, const char *owner, const char *purpose)
{
    g_autoptr(GString) text = g_string_append(g_string_append_c(g_string_new(owner), 0), purpose);
    Random random;
    if (gnutls_hmac_fast(GNUTLS_MAC_SHA256, secret, strlen(secret), text->str, text->len,
                         random.state) != 0)
        g_error("GnuTLS has no HMAC-SHA256");
    for (size_t i = 0; i < G_N_ELEMENTS(random.state); i++)
        random.state[i] = GUINT64_FROM_BE(random.state[i]);
    return random;
}

static guint64 rotate_left(guint64 bits, int by)
{
    return bits << by | bits >> (64 - by);
}

/* The xoshiro256** of Blackman and Vigna. */
guint64 random_next(Random *random)
{
    guint64 *state = random->state;
    guint64 a = state[0], b = state[1], c = state[2] ^ a, d = state[3] ^ b;
    *random = (Random){{a ^ d, b ^ c, c ^ (b << 17), rotate_left(d, 45)}};
    return rotate_left(b * 5, 7) * 9;
}

/* The spans are so far below 2^64 that the remainder's bias cannot be seen. */
gint64 random_between(Random *random, gint64 low, gint64 high)
{
    g_assert(low <= high);
    return low + (gint64)(random_next(random) % (guint64)(high - low + 1));
}

bool random_chance(Random *random, int in, int of)
{
    return random_between(random, 1, of) <= in;
}

void random_shuffle(Random *random, gint64 *items, size_t count)
{
    for (size_t left = count; left > 1; left--) {
        gint64 chosen = random_between(random, 0, (gint64)left - 1), item = items[chosen];
        items[chosen] = items[left - 1];
        items[left - 1] = item;
    }
}

gint64 random_scale(Random *random, gint64 low, gint64 high)
{
    g_assert(low > 0);
    gint64 bit = random_between(random, g_bit_nth_msf(low, -1), g_bit_nth_msf(high, -1));
    gint64 from = (gint64)1 << bit;
    return random_between(random, MAX(low, from), MIN(high, 2 * from - 1));
}

char *random_secret(void)
{
    guint64 bits[2];
    if (getentropy(bits, sizeof bits) != 0)
        g_error("the system has no entropy to give");
    return g_strdup_printf("%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x", bits[0],
                           bits[1]);
}
