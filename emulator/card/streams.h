/* Requests about streams and events. */
#pragma once

#include "emulator/card/state.h"

Handler serve_device_wait, serve_stream_create, serve_stream_destroy, serve_stream_flags,
    serve_stream_wait, serve_stream_wait_event, serve_event_create, serve_event_destroy,
    serve_event_record, serve_event_wait, serve_event_elapsed;
