/* Shadow memory: for each word of an address space, a stamp of who last wrote it and one of who
 * used it otherwise. A stamp takes 7 bytes, and the two kinds are given room apart, a kilobyte of
 * addresses at a time and only when first needed. So a word that is only read, or only written,
 * has a shadow of under twice its size, and any word one of under four times. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum {
    SHADOW_WORD_BYTES = 4,
    SHADOW_PAGE_BYTES = 1024,
    SHADOW_RECENT_PAGES = 1024,
    STAMP_BYTES = 7,
    STAMP_LAST_TICK = (1 << 26) - 1,
    STAMP_UNKNOWN_SITE = (1 << 13) - 1,
};

/* Whom else of the same warp a stamp stands for. */
typedef enum {
    COMPANY_NONE,
    COMPANY_SAME_BYTES,  /* other lanes read these bytes too, or wrote the same value to them */
    COMPANY_OTHER_BYTES, /* the bytes belong to several lanes, as in an array of char */
} Company;

typedef struct {
    guint64 tick : 26; /* see order.h; 0 when the word has not been touched */
    guint64 thread : 10;
    guint64 site : 13;
    guint64 bytes : 4; /* a bit for each byte of the word */
    guint64 company : 2;
    guint64 atomic : 1;
} Stamp;

/* USES are reads and atomics: accesses that do not race with their own kind. */
typedef enum { SHADOW_WRITES, SHADOW_USES, SHADOW_PLANES } ShadowPlane;

typedef struct {
    guint64 number;
    guint8 *planes[SHADOW_PLANES];
} ShadowPage;

typedef struct {
    GHashTable *pages;
    ShadowPage *recent[SHADOW_RECENT_PAGES];
} Shadow;

void shadow_init(Shadow *shadow);
void shadow_release(Shadow *shadow);
void shadow_forget_all(Shadow *shadow);

/* The size of the address ranges that have a shadow. */
guint64 shadow_covered_bytes(const Shadow *shadow);

ShadowPage *shadow_look_up_page(Shadow *shadow, guint64 number);
void shadow_add_plane(ShadowPage *page, ShadowPlane plane);

/* Multiplying spreads out the pages of a matrix's column, which are a power of two apart. */
static inline ShadowPage **shadow_recent_slot(Shadow *shadow, guint64 number)
{
    return &shadow
                ->recent[(guint32)(number * 2654435761U) / (G_MAXUINT32 / SHADOW_RECENT_PAGES + 1)];
}

static inline ShadowPage *shadow_page(Shadow *shadow, guint64 address)
{
    guint64 number = address / SHADOW_PAGE_BYTES;
    ShadowPage **recent = shadow_recent_slot(shadow, number);
    if (G_UNLIKELY(!*recent || (*recent)->number != number))
        *recent = shadow_look_up_page(shadow, number);
    return *recent;
}

static inline gsize shadow_stamp_offset(guint64 address)
{
    return address % SHADOW_PAGE_BYTES / SHADOW_WORD_BYTES * STAMP_BYTES;
}

/* A stamp is kept as the low bytes of a number. They are read in the pieces in which they were
 * written, which is quicker than in one when that was a moment ago. */
typedef union {
    Stamp stamp;
    guint64 bits;
} StampBits;

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

static inline Stamp shadow_get(const ShadowPage *page, ShadowPlane plane, guint64 address)
{
    if (!page->planes[plane])
        return (Stamp){0};
    const guint8 *at = page->planes[plane] + shadow_stamp_offset(address);
    guint32 low;
    guint16 middle;
    memcpy(&low, at, sizeof low);
    memcpy(&middle, at + 4, sizeof middle);
    return (StampBits){.bits = low | (guint64)middle << 32 | (guint64)at[6] << 48}.stamp;
}

static inline void shadow_put(ShadowPage *page, ShadowPlane plane, guint64 address, Stamp stamp)
{
    if (G_UNLIKELY(!page->planes[plane]))
        shadow_add_plane(page, plane);
    guint8 *at = page->planes[plane] + shadow_stamp_offset(address);
    guint64 bits = (StampBits){.stamp = stamp}.bits;
    memcpy(at, &(guint32){bits}, sizeof(guint32));
    memcpy(at + 4, &(guint16){bits >> 32}, sizeof(guint16));
    at[6] = bits >> 48;
}
