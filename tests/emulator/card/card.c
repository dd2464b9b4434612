/* The card, spoken to directly with requests that the stand-in would never send. */
#include "emulator/card/card.h"

#include <jansson.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "emulator/card/wire.h"
#include "emulator/memory/memory.h"
#include "tests/support/test.h"

/* The first allocations lie a megabyte into their ranges, and handles count from 0x1000. */
#define FIRST_DEVICE (MEMORY_DEVICE_START + (1 << 20))
#define FIRST_PINNED (WIRE_WINDOW_START + (1 << 20))
enum { FIRST_HANDLE = 0x1000 };

static const char ptx[] = ".version 8.0\n.target sm_75\n.address_size 64\n"
                          ".visible .entry put(.param .u64 to) {\n"
                          ".reg .b64 %rd<2>;\n"
                          "ld.param.u64 %rd1, [to];\n"
                          "st.global.u64 [%rd1], %rd1;\n"
                          "ret;\n}\n";

static void *drain(void *fd)
{
    char bytes[4096];
    while (read(GPOINTER_TO_INT(fd), bytes, sizeof bytes) > 0)
        continue;
    return NULL;
}

/* The report, once the card has been sent these bytes, which must fit the socket's buffer. */
static json_t *serve(const void *bytes, gsize size)
{
    int ends[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    ck_assert_int_eq(write(ends[1], bytes, size), size);
    shutdown(ends[1], SHUT_WR);
    GThread *reader = g_thread_new("program", drain, GINT_TO_POINTER(ends[1]));
    CardSetup setup = {.socket_fd = ends[0],
                       .memory_fd = card_memory_new(),
                       .report_fd = memfd_create("report", 0),
                       .modules = &(CardModule){.ptx = ptx},
                       .module_count = 1,
                       .limits = {.instructions = 10000, .memory_bytes = 1 << 20}};
    ck_assert(card_serve(&setup, NULL));
    g_thread_join(reader);
    lseek(setup.report_fd, 0, SEEK_SET);
    json_t *report = json_loadfd(setup.report_fd, 0, NULL);
    ck_assert_ptr_nonnull(report);
    int fds[] = {ends[0], ends[1], setup.memory_fd, setup.report_fd};
    for (gsize i = 0; i < G_N_ELEMENTS(fds); i++)
        close(fds[i]);
    return report;
}

static void assert_only_fault(WireRequest request, const char *key)
{
    json_auto_t *report = serve(&request, sizeof request);
    const json_t *faults = json_object_get(report, "faults");
    ck_assert_uint_eq(json_array_size(faults), 1);
    ck_assert_str_eq(json_string_value(json_object_get(json_array_get(faults, 0), "key")), key);
}

TEST(a_malformed_request_is_named_and_stops_the_card)
{
    assert_only_fault((WireRequest){.operation = WIRE_OPERATIONS, .call = "f"}, "bad-request");
    assert_only_fault((WireRequest){.payload_bytes = G_MAXUINT32, .call = "f"}, "bad-request");
    assert_only_fault((WireRequest){.call = "<b>"}, "bad-request");
    assert_only_fault((WireRequest){WIRE_REFUSED, .call = "f", .value = 999}, "bad-request");
}

TEST(memory_past_the_cap_is_a_limit_and_not_the_programs_fault)
{
    WireRequest request = {WIRE_ALLOCATE, .call = "f", .memory = {.size = 2 << 20}};
    request.memory.kind = WIRE_MANAGED;
    assert_only_fault(request, "device-memory");
}

TEST(the_shared_memory_cannot_be_shrunk)
{
    int fd = card_memory_new();
    ck_assert_int_ge(fd, 0);
    ck_assert_int_eq(ftruncate(fd, 0), -1);
    close(fd);
}

TEST(the_report_says_what_each_stream_did)
{
    WireCopy upload = {FIRST_DEVICE,
                       64,
                       FIRST_PINNED,
                       64,
                       .width = 64,
                       .height = 1,
                       .direction = WIRE_HOST_TO_DEVICE,
                       .is_async = true};
    struct {
        WireRequest requests[6];
        guint64 parameter;
    } sent = {{
                  {WIRE_ALLOCATE, .call = "f", .memory = {.size = 256, .kind = WIRE_DEVICE}},
                  {WIRE_ALLOCATE, .call = "f", .memory = {.size = 256, .kind = WIRE_PINNED}},
                  {WIRE_STREAM_CREATE, .call = "f"},
                  {WIRE_STREAM_CREATE, .call = "f"},
                  {WIRE_COPY, .call = "f", .stream = FIRST_HANDLE, .copy = upload},
                  {WIRE_LAUNCH, sizeof sent.parameter, .call = "f", .stream = FIRST_HANDLE + 1,
                   .launch = {.kernel = 1, .grid = {1, 1, 1}, .block = {1, 1, 1}}},
              },
              FIRST_DEVICE + 64};
    json_auto_t *report = serve(&sent, sizeof sent);
    int bytes = 0, pinned = 0, launches = 0, overlaps = 0;
    ck_assert_int_eq(json_unpack(report, "{s:[!], s:[{s:i, s:i}, {s:i}!], s:b}", "faults",
                                 "streams", "upload_bytes", &bytes, "pinned_copies", &pinned,
                                 "launches", &launches, "copies_overlap_kernels", &overlaps),
                     0);
    ck_assert(bytes == 64 && pinned == 1 && launches == 1 && overlaps);
}

static guint64 edge_value(GRand *random)
{
    const guint64 two_ones = G_GUINT64_CONSTANT(0x100000001); /* as a launch's dimensions */
    const guint64 values[] = {0,
                              1,
                              1,
                              2,
                              3,
                              256,
                              G_MAXUINT64,
                              G_MAXINT64,
                              two_ones,
                              two_ones,
                              FIRST_HANDLE,
                              FIRST_HANDLE + 1,
                              FIRST_DEVICE,
                              FIRST_PINNED};
    return values[g_rand_int_range(random, 0, G_N_ELEMENTS(values))];
}

TEST(any_arguments_still_end_in_a_report)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    gsize faults = 0;
    for (int round = 0; round < 300; round++) {
        WireRequest requests[60] = {
            {WIRE_ALLOCATE, .call = "f", .memory = {.size = 256, .kind = WIRE_DEVICE}},
            {WIRE_ALLOCATE, .call = "f", .memory = {.size = 256, .kind = WIRE_PINNED}}};
        for (gsize i = 2; i < G_N_ELEMENTS(requests); i++) {
            guint64 words[sizeof(WireCopy) / sizeof(guint64)];
            for (gsize w = 0; w < G_N_ELEMENTS(words); w++)
                words[w] = edge_value(random);
            requests[i] = (WireRequest){
                .operation = g_rand_int_range(random, WIRE_ERROR_SEEN, WIRE_OPERATIONS),
                .call = "f",
                .stream = i % 4 ? 0 : edge_value(random)};
            memcpy(&requests[i].copy, words, sizeof words);
        }
        json_auto_t *report = serve(requests, sizeof requests);
        faults += json_array_size(json_object_get(report, "faults"));
    }
    ck_assert_uint_gt(faults, 300);
}
