#include "emulator/card/streams.h"

#include "emulator/card/faults.h"
#include "emulator/card/unfinished.h"

WireError serve_device_wait(Card *card, Exchange *exchange)
{
    timeline_wait_for_device(card->timeline);
    return unfinished_settle(card, exchange);
}

/* Answers with a new handle, of which 0 says that there are too many. */
static WireError give_handle(Card *card, Exchange *exchange, guint64 handle)
{
    if (!handle)
        faults_stop_at_limit(card, (Fault){.key = "handles", .place = faults_place(card, exchange)},
                             0);
    exchange->reply.values[0] = handle;
    return WIRE_OK;
}

WireError serve_stream_create(Card *card, Exchange *exchange)
{
    bool is_non_blocking = exchange->request.value & WIRE_STREAM_NON_BLOCKING;
    return give_handle(card, exchange, timeline_stream_new(card->timeline, is_non_blocking));
}

WireError serve_stream_destroy(Card *card, Exchange *exchange)
{
    if (timeline_stream_destroy(card->timeline, exchange->stream))
        return WIRE_OK;
    return faults_refuse(card, exchange, WIRE_INVALID_HANDLE, (Fault){.key = "no-such-stream"});
}

WireError serve_stream_flags(Card *card G_GNUC_UNUSED, Exchange *exchange)
{
    if (stream_is_non_blocking(exchange->stream))
        exchange->reply.values[0] = WIRE_STREAM_NON_BLOCKING;
    return WIRE_OK;
}

WireError serve_stream_wait(Card *card, Exchange *exchange)
{
    timeline_wait_for_stream(card->timeline, exchange->stream);
    return unfinished_settle(card, exchange);
}

/* ---- Events ---- */

/* NULL after refusing the request. */
static Event *find_event(Card *card, Exchange *exchange, guint64 handle)
{
    Event *event = timeline_event(card->timeline, handle);
    if (!event)
        faults_refuse(card, exchange, WIRE_INVALID_HANDLE, (Fault){.key = "no-such-event"});
    return event;
}

WireError serve_event_create(Card *card, Exchange *exchange)
{
    bool has_timing = !(exchange->request.value & WIRE_EVENT_NO_TIMING);
    return give_handle(card, exchange, timeline_event_new(card->timeline, has_timing));
}

WireError serve_event_destroy(Card *card, Exchange *exchange)
{
    if (!find_event(card, exchange, exchange->request.value))
        return WIRE_INVALID_HANDLE;
    timeline_event_destroy(card->timeline, exchange->request.value);
    return WIRE_OK;
}

WireError serve_event_record(Card *card, Exchange *exchange)
{
    Event *event = find_event(card, exchange, exchange->request.value);
    if (!event)
        return WIRE_INVALID_HANDLE;
    timeline_event_record(card->timeline, event, exchange->stream);
    return WIRE_OK;
}

WireError serve_stream_wait_event(Card *card, Exchange *exchange)
{
    const Event *event = find_event(card, exchange, exchange->request.value);
    if (!event)
        return WIRE_INVALID_HANDLE;
    stream_wait_for_event(exchange->stream, event);
    return WIRE_OK;
}

WireError serve_event_wait(Card *card, Exchange *exchange)
{
    const Event *event = find_event(card, exchange, exchange->request.value);
    if (!event)
        return WIRE_INVALID_HANDLE;
    timeline_wait_for_event(card->timeline, event);
    return unfinished_settle(card, exchange);
}

WireError serve_event_elapsed(Card *card, Exchange *exchange)
{
    static const char *const keys[] = {[EVENT_UNTIMED] = "event-untimed",
                                       [EVENT_UNRECORDED] = "event-unrecorded",
                                       [EVENT_UNFINISHED] = "event-unfinished"};
    guint64 times[2];
    for (int i = 0; i < 2; i++) {
        const Event *event = find_event(card, exchange, exchange->request.events[i]);
        if (!event)
            return WIRE_INVALID_HANDLE;
        EventState state = timeline_event_state(card->timeline, event);
        if (state != EVENT_FINISHED)
            return faults_refuse(card, exchange,
                                 state == EVENT_UNFINISHED ? WIRE_NOT_READY : WIRE_INVALID_HANDLE,
                                 (Fault){.key = keys[state]});
        times[i] = event_nanoseconds(event);
    }
    exchange->reply.values[0] = times[1] - times[0];
    return WIRE_OK;
}
