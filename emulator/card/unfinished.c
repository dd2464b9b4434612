/*
 * Since the card works at once, a program that forgets to wait would get the right answer here and
 * a wrong one on a GPU. So each span that a kernel or a copy uses is kept until the host has waited
 * for that work, and the program is told to protect the span's pages if they are managed or pinned.
 * In
 *
 *     cudaMemcpyAsync(result, ..., stream);
 *     printf("%f", result[0]);
 *
 * the second line faults, the stand-in's handler sends the address, and it is found in the copy's
 * span. Spans are exact to the byte, so that a right program is never accused. Where there is a
 * doubt or too much to keep, a span is dropped instead.
 */
#include "emulator/card/unfinished.h"

#include <unistd.h>

#include "emulator/card/faults.h"

enum { MAX_USES = 512 };

typedef struct {
    Span span;
    guint64 allocation_start, allocation_end;
    Ticket ticket;
    FaultPlace place;
    const char *kernel;
    bool is_guarded;
} Use;

static guint64 span_end(Span span)
{
    return span.address + span.size;
}

static bool spans_meet(Span a, Span b)
{
    return a.address < span_end(b) && b.address < span_end(a);
}

static Use *use_at(const Card *card, guint index)
{
    return &g_array_index(card->unfinished, Use, index);
}

static void remove_use(Card *card, guint index)
{
    card->guards_changed |= use_at(card, index)->is_guarded;
    g_array_remove_index(card->unfinished, index);
}

GArray *unfinished_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Use));
}

static void add_fault(Card *card, const Exchange *exchange, Fault fault, const Use *earlier,
                      guint64 address)
{
    fault.type = FAULT_RACE;
    fault.place = faults_place(card, exchange);
    fault.other_place = earlier->place;
    fault.array = faults_array(memory_nearest(card->memory, address), address);
    fault.values = json_pack("{s:s*}", "other-kernel", earlier->kernel);
    findings_add_fault(card->findings, &fault);
}

static void check_read(Card *card, const Exchange *exchange, const char *kernel, Span read)
{
    for (guint i = 0; i < card->unfinished->len; i++) {
        const Use *earlier = use_at(card, i);
        if (earlier->span.is_write && spans_meet(earlier->span, read) &&
            !stream_is_after(exchange->stream, earlier->ticket)) {
            add_fault(card, exchange, (Fault){.key = "unordered-streams", .kernel = kernel},
                      earlier, MAX(read.address, earlier->span.address));
            return;
        }
    }
}

static bool replaces(const Use *later, const Use *earlier)
{
    return later->span.is_write == earlier->span.is_write &&
           later->span.address <= earlier->span.address &&
           span_end(later->span) >= span_end(earlier->span);
}

static void add_use(Card *card, Use use)
{
    const Allocation *allocation = memory_find(card->memory, use.span.address, use.span.size);
    if (!allocation)
        return;
    use.allocation_start = allocation->address;
    use.allocation_end = allocation->address + allocation->size;
    use.is_guarded = (allocation->kind == MEMORY_MANAGED || allocation->kind == MEMORY_PINNED) &&
                     !g_hash_table_contains(card->twins, allocation);
    if (!use.is_guarded && !use.span.is_write)
        return;

    for (guint i = card->unfinished->len; i-- > 0;)
        if (replaces(&use, use_at(card, i)))
            remove_use(card, i);
    if (card->unfinished->len == MAX_USES)
        remove_use(card, 0);
    g_array_append_val(card->unfinished, use);
    card->guards_changed |= use.is_guarded;
}

void unfinished_add(Card *card, const Exchange *exchange, Ticket ticket, const char *kernel,
                    const Span *spans, guint count)
{
    for (guint i = 0; i < count; i++)
        if (!spans[i].is_write)
            check_read(card, exchange, kernel, spans[i]);
    FaultPlace place = faults_place(card, exchange);
    for (guint i = 0; i < count; i++)
        add_use(card, (Use){.span = spans[i], .ticket = ticket, .place = place, .kernel = kernel});
}

WireError unfinished_settle(Card *card, Exchange *exchange)
{
    for (guint i = card->unfinished->len; i-- > 0;)
        if (timeline_host_is_after(card->timeline, use_at(card, i)->ticket))
            remove_use(card, i);
    exchange->has_waited = true;
    card->stuck_error = card->crash;
    return card->crash;
}

void unfinished_forget(Card *card, const Allocation *allocation)
{
    for (guint i = card->unfinished->len; i-- > 0;)
        if (use_at(card, i)->allocation_start == allocation->address)
            remove_use(card, i);
}

/* ---- Guards ---- */

static guint64 page_start(guint64 address)
{
    return address - address % sysconf(_SC_PAGESIZE);
}

static guint64 page_end(guint64 end)
{
    return page_start(end + sysconf(_SC_PAGESIZE) - 1);
}

/* A system call fails on a protected page instead of faulting, and a right program may fread the
 * next part of a buffer while one part is being copied. So a page that a copy shares with bytes
 * that are free to use is left open. */
static WireGuard guard_of(const Use *use)
{
    guint64 start = use->span.address, end = span_end(use->span);
    start = use->kernel ? page_start(start) : page_end(start);
    end = use->kernel || end == use->allocation_end ? page_end(end) : page_start(end);
    return (WireGuard){start, end > start ? end - start : 0, .may_read = !use->span.is_write};
}

/* Those that are only read come first. */
static int compare_uses(const void *a, const void *b)
{
    Span first = ((const Use *)a)->span, second = ((const Use *)b)->span;
    if (first.is_write != second.is_write)
        return first.is_write - second.is_write;
    return (first.address > second.address) - (first.address < second.address);
}

static bool continues(const Use *run, const Use *next)
{
    return next->is_guarded && next->span.is_write == run->span.is_write &&
           next->span.address <= span_end(run->span);
}

void unfinished_list_guards(const Card *card, GArray *guards)
{
    g_autoptr(GArray) sorted = g_array_copy(card->unfinished);
    g_array_sort(sorted, compare_uses);
    const Use *uses = (const Use *)sorted->data;
    for (guint i = 0; i < sorted->len;) {
        Use run = uses[i++];
        if (!run.is_guarded)
            continue;
        for (; i < sorted->len && continues(&run, &uses[i]); i++) {
            run.span.size = MAX(span_end(run.span), span_end(uses[i].span)) - run.span.address;
            run.kernel = run.kernel ? run.kernel : uses[i].kernel;
        }
        WireGuard guard = guard_of(&run);
        if (guard.size)
            g_array_append_val(guards, guard);
    }
}

/* ---- The host has faulted ---- */

/* The latest guarded use that reads, or writes, some of the span. */
static const Use *find_guarded(const Card *card, Span span)
{
    for (guint i = card->unfinished->len; i-- > 0;) {
        const Use *use = use_at(card, i);
        if (use->is_guarded && use->span.is_write == span.is_write && spans_meet(use->span, span))
            return use;
    }
    return NULL;
}

static void lift_guards(Card *card, Span span)
{
    for (guint i = 0; i < card->unfinished->len; i++) {
        Use *use = use_at(card, i);
        if (use->span.is_write == span.is_write && spans_meet(use->span, span))
            use->is_guarded = false;
    }
    card->guards_changed = true;
}

/* The handler cannot tell a read from a write. But on a page that the card only reads it was a
 * write; and on the others, once their guard is lifted, a write faults again. */
static void check_window_touch(Card *card, const Exchange *exchange, guint64 address)
{
    Span page = {page_start(address), sysconf(_SC_PAGESIZE), .is_write = true};
    page.is_write = find_guarded(card, page) != NULL;
    const Use *use = find_guarded(card, (Span){address, 1, page.is_write});
    if (!use) {
        lift_guards(card, page);
        return;
    }
    add_fault(card, exchange,
              (Fault){.key = page.is_write ? "used-before-sync" : "changed-before-sync"}, use,
              address);
    Span whole = {use->allocation_start, use->allocation_end - use->allocation_start};
    lift_guards(card, whole);
    whole.is_write = true;
    lift_guards(card, whole);
}

WireError serve_touched(Card *card, Exchange *exchange)
{
    guint64 address = exchange->request.value;
    if (address - WIRE_WINDOW_START < card->facts.window_bytes) {
        check_window_touch(card, exchange, address);
        return WIRE_OK;
    }
    Fault fault = {.type = FAULT_OUT_OF_BOUNDS,
                   .key = "device-pointer-on-host",
                   .place = faults_place(card, exchange),
                   .array = faults_array(memory_nearest(card->memory, address), address)};
    findings_add_fault(card->findings, &fault);
    return WIRE_OK;
}
