/* Each row of manual.tsv is a few instructions, and the value that they leave in r or in w. The
 * values are worked out by hand from the semantics and the examples in the PTX ISA manual. */
#include "emulator/ptx/module.h"

#include "tests/support/test.h"

enum { UNTOUCHED = 0x5A };

static PtxModule *parse(const char *code)
{
    g_autofree char *text =
        g_strdup_printf(".version 8.0 .target sm_80 .address_size 64 .entry k() {"
                        ".reg .b64 w; .reg .b32 r, a; .reg .b16 h, g; .reg .pred p, q; %s }",
                        code);
    g_autoptr(GError) error = NULL;
    PtxModule *module = ptx_module_parse(text, strlen(text), &error);
    ck_assert_msg(module, "%s: %s", code, error ? error->message : "");
    return module;
}

/* Checks what the last instruction wrote in the lanes of the mask, and that it left the others. */
static void check(const char *code, uint32_t mask, uint64_t expected)
{
    g_autoptr(PtxModule) module = parse(code);
    const PtxFunction *kernel = module->functions;
    g_autofree OpsSlot *registers = g_new(OpsSlot, kernel->slot_count);
    memset(registers, UNTOUCHED, kernel->slot_count * sizeof *registers);
    PtxOperand result = {0};
    for (const PtxInstruction *next = kernel->code; next->opcode != PTX_OP_RETURN; next++) {
        ck_assert_msg(next->opcode == PTX_OP_ALU, "%s is not computed", code);
        bool is_guarded = next->guard.kind != PTX_OPERAND_NONE;
        ptx_compute(next, registers, module->constants,
                    is_guarded ? mask & registers[next->guard.index].words[0] : mask);
        result = next->destinations[0];
    }
    const OpsSlot *slot = &registers[result.index];
    bool is_wide = result.width == OPS_WIDE;
    uint64_t untouched = (is_wide ? UINT64_MAX : UINT32_MAX) / 0xFF * UNTOUCHED;
    for (int lane = 0; lane < OPS_LANES; lane++) {
        uint64_t got = is_wide ? ((const OpsWide *)slot)[lane] : slot->words[lane];
        if (got != (mask >> lane & 1 ? expected : untouched))
            ck_abort_msg("%s gives %" G_GINT64_MODIFIER "X in lane %d", code, got, lane);
    }
}

TEST(instructions_give_what_the_manual_says)
{
    g_autoptr(GPtrArray) rows = test_read_tsv("tests/emulator/ops/manual.tsv");
    ck_assert_uint_gt(rows->len, 100);
    for (guint i = 0; i < rows->len; i++) {
        char **fields = rows->pdata[i];
        uint64_t expected = g_ascii_strtoull(fields[1], NULL, 16);
        check(fields[0], UINT32_MAX, expected);
        check(fields[0], 0x8000F0A1, expected);
    }
}
