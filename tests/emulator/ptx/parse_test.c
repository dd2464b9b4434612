#include "emulator/ptx/module.h"

#include "tests/support/test.h"

#define HEADING ".version 8.0\n.target sm_75\n.address_size 64\n"
/* Its code starts on line 5. */
#define KERNEL(code) ".entry k() { .reg .b32 %r<3>; .reg .b64 %rd<3>; .reg .pred %p;\n" code "}"

static PtxModule *parse(const char *text)
{
    g_autofree char *whole = g_strconcat(HEADING, text, NULL);
    g_autoptr(GError) error = NULL;
    PtxModule *module = ptx_module_parse(whole, strlen(whole), &error);
    ck_assert_msg(module, "%s", error ? error->message : "");
    return module;
}

TEST(parameters_are_laid_out_by_their_alignment)
{
    g_autoptr(PtxModule) module =
        parse(".visible .entry k(.param .u8 a, .param .align 8 .b8 s[24], .param .f32 f,"
              ".param .u64 .ptr .global .align 64 p) .maxntid 16, 8, 1 .minnctapersm 2 { ret; }");
    const PtxFunction *kernel = ptx_module_function(module, "k");
    const uint32_t offsets[] = {0, 8, 32, 40};
    ck_assert_uint_eq(kernel->parameters.count, 4);
    for (int i = 0; i < 4; i++)
        ck_assert_uint_eq(module->variables[kernel->parameters.items[i]].offset, offsets[i]);
    ck_assert_uint_eq(kernel->parameter_bytes, 48);
    ck_assert_uint_eq(kernel->max_threads, 128);
    ck_assert_uint_eq(module->architecture, 75);
}

TEST(initialisers_become_bytes)
{
    g_autoptr(PtxModule) module = parse(".const .s16 rows[][2] = {{-1}, {2, 3}, {4}};"
                                        ".global .attribute(.managed) .f32 half = 0.5;");
    const PtxVariable *rows = ptx_module_variable(module, "rows");
    ck_assert_uint_eq(rows->bytes, 12);
    ck_assert_uint_eq(rows->initial_bytes, 10);
    ck_assert_mem_eq(rows->initial, "\xFF\xFF\0\0\2\0\3\0\4\0", 10);
    const PtxVariable *half = ptx_module_variable(module, "half");
    ck_assert(half->is_managed);
    ck_assert_mem_eq(half->initial, "\0\0\0\x3F", 4);
}

TEST(addresses_in_initialisers_become_relocations)
{
    g_autoptr(PtxModule) module =
        parse(".global .b8 pad; .global .b8 g[16]; .func f();"
              ".global .u64 table[3] = {0, generic(g)+4, f};"
              ".global .u8 packed[9] = {1, 0XFF(g), 0xFF00(g), 0xFF0000(g), 0xFF000000(g),"
              "0xFF00000000(g), 0xFF0000000000(g), 0xFF000000000000(g), 0xFF00000000000000(g)};");
    const PtxVariable *table = ptx_module_variable(module, "table");
    const PtxRelocation *to = table->relocations;
    ck_assert_uint_eq(table->relocation_count, 2);
    ck_assert(to[0].offset == 8 && to[0].is_generic && to[0].target == 1 && to[0].addend == 4);
    ck_assert(to[1].offset == 16 && to[1].is_function && to[1].target == 0);
    const PtxVariable *packed = ptx_module_variable(module, "packed");
    ck_assert(packed->relocation_count == 1 && packed->relocations->offset == 1);
}

TEST(only_the_registers_in_use_get_slots)
{
    g_autoptr(PtxModule) module = parse(".entry k() { .reg .b32 %r<9000>; .reg .b64 %rd<9000>;"
                                        "mul.wide.u32 %rd8000, %r77, %r77; }");
    ck_assert_uint_eq(module->functions->slot_count, 3);
}

TEST(a_block_has_its_own_labels_and_registers)
{
    g_autoptr(PtxModule) module = parse(KERNEL("mov.b32 %r1, 1;"
                                               "{ .reg.b32 %r1; bra L; mov.b32 %r1, 2; L: }"
                                               "{ L: @!%p bra L; bra END; }"
                                               "T: .branchtargets END, NEXT; brx.idx %r1, T;"
                                               "NEXT: exit; END:"));
    const PtxInstruction *code = module->functions->code;
    ck_assert_uint_ne(code[0].destinations[0].index, code[2].destinations[0].index);
    ck_assert_uint_eq(code[1].target, 3);
    ck_assert(code[3].target == 3 && code[3].guard.is_negated);
    ck_assert_uint_eq(code[4].target, 7);
    ck_assert(code[5].table->count == 2 && code[5].table->targets[0] == 7 &&
              code[5].table->targets[1] == 6);
    ck_assert_int_eq(code[7].opcode, PTX_OP_RETURN);
}

TEST(arguments_of_a_call_are_locals)
{
    g_autoptr(PtxModule) module = parse(".extern .func (.param .b32 r) f(.param .b64 a);" KERNEL(
        "{ .param .b64 in; st.param.b64 [in+0], 8; .param .b32 out;"
        "call.uni (out), f, (in); ld.param.s32 %rd1, [out+0];"
        "shape: .callprototype (.param .b32 _) _ (.param .b64 _); call (out), %rd1, (in), shape; "
        "}"));
    const PtxInstruction *code = ptx_module_function(module, "k")->code;
    ck_assert(!ptx_module_function(module, "f")->is_defined);
    ck_assert(code[0].space == PTX_SPACE_LOCAL && code[2].space == PTX_SPACE_LOCAL);
    ck_assert_uint_eq(code[1].call->arguments.items[0], code[0].base.index);
    ck_assert_uint_eq(code[1].call->results.items[0], code[2].base.index);
    ck_assert_int_eq(code[1].base.kind, PTX_OPERAND_FUNCTION);
    ck_assert_int_eq(code[3].base.kind, PTX_OPERAND_REGISTER);
}

TEST(a_kernel_lists_the_shared_variables_of_its_callees)
{
    g_autoptr(PtxModule) module =
        parse(".shared .b8 unused[4]; .shared .b8 far[4]; .extern .shared .b8 near[];"
              ".func f() { st.shared.u8 [far], 1; call f; }" KERNEL("mov.u32 %r1, near; call f;"));
    PtxIndices shared = ptx_module_function(module, "k")->shared;
    ck_assert(shared.count == 2 && shared.items[0] == 1 && shared.items[1] == 2);
    ck_assert(module->variables[2].is_extern);
}

TEST(an_inlined_place_leads_to_its_latest_caller)
{
    g_autoptr(PtxModule) module = parse(KERNEL(
        ".loc 1 10 3 .loc 2 50 1, function_name $a, inlined_at 1 10 3\n"
        ".loc 1 20 3 .loc 2 50 1, function_name $a, inlined_at 1 20 3\n"
        ".loc 2 99 1, function_name $b+4, inlined_at 2 50 1\n exit;") ".file 1 \"\\320\\277.cu\" "
                                                                      ".file 2 \"h.hpp\", 1, 2\n"
                                                                      ".section .debug_str { $a: "
                                                                      ".b8 95,0 }");
    const PtxLocation *inner = &module->locations[module->functions->code->location];
    const PtxLocation *middle = &module->locations[inner->inlined_at];
    const PtxLocation *outer = &module->locations[middle->inlined_at];
    ck_assert(inner->line == 99 && middle->line == 50 && outer->line == 20 && !outer->inlined_at);
    ck_assert_str_eq(inner->file, "h.hpp");
    ck_assert_str_eq(outer->file, "п.cu");
}

static const char *const lacking[][2] = {
    {KERNEL("tex.1d.v4.f32.s32 {%r0, %r1, %r2, _}, [%rd1, {%r1}];"), "tex.1d.v4.f32.s32"},
    {KERNEL("{ .reg .f16 h; cvt.rn.f16.f32 h, %r1; }"), "cvt.rn.f16.f32"},
    {KERNEL("add.f16x2 %r0, %r1, %r2;"), "add.f16x2"},
    {KERNEL("min.relu.s32 %r0, %r1, %r2;"), "min.relu.s32"},
    {KERNEL("ld.shared::cluster.u32 %r0, [%rd1];"), "ld.shared::cluster.u32"},
    {KERNEL("atom.add.noftz.f16x2 %r0, [%rd1], %r1;"), "atom.add.noftz.f16x2"},
    {KERNEL("mov.u32 %r0, %envreg3;"), "%envreg3"},
    {".global .texref picture;" KERNEL("mov.u64 %rd0, picture;"), "picture"},
};

TEST_ROWS(what_we_lack_is_kept_by_name, G_N_ELEMENTS(lacking))
{
    g_autoptr(PtxModule) module = parse(lacking[row][0]);
    ck_assert_uint_eq(module->functions->code_length, 2);
    ck_assert_int_eq(module->functions->code->opcode, PTX_OP_UNSUPPORTED);
    ck_assert_str_eq(module->functions->code->name, lacking[row][1]);
}

static const struct {
    const char *text;
    PtxError code;
    const char *place;
} faults[] = {
    {HEADING KERNEL("add.s32 %r1, %r3, 1;"), PTX_ERROR_UNDEFINED, "5: %r3"},
    {HEADING KERNEL("\nbra nowhere;\n"), PTX_ERROR_UNDEFINED, "6: nowhere"},
    {HEADING KERNEL("L: L:"), PTX_ERROR_REDEFINED, "5: L"},
    {HEADING KERNEL("add.s32 %r1, %r2;"), PTX_ERROR_OPERAND, "5: add.s32"},
    {HEADING KERNEL("add.s64 %r1, %rd1, 1;"), PTX_ERROR_OPERAND, "5: add.s64"},
    {HEADING KERNEL("ld.u64 %r1, [%rd1];"), PTX_ERROR_OPERAND, "5: ld.u64"},
    {HEADING KERNEL("ld.v2.u32 %r1, [%rd1];"), PTX_ERROR_OPERAND, "5: ld.v2.u32"},
    {HEADING KERNEL("st.const.u32 [%rd1], 1;"), PTX_ERROR_OPERAND, "5: st.const.u32"},
    {HEADING KERNEL("@%r1 exit;"), PTX_ERROR_OPERAND, "5: %r1"},
    {HEADING KERNEL("mov.b32 %r1, 1/0;"), PTX_ERROR_OPERAND, "5: /"},
    {HEADING KERNEL("mov.b32 %r1, 0f3F80;"), PTX_ERROR_SYNTAX, "5: 0f3F80"},
    {HEADING KERNEL("/* a\n b */ mov.b32 %r1, 1 exit;"), PTX_ERROR_SYNTAX, "6: exit"},
    {HEADING ".entry k() {\nexit;", PTX_ERROR_SYNTAX, "5: "},
    {HEADING ".global .b8 a[2] = {1, 2, 3};", PTX_ERROR_TOO_LARGE, "4: 3"},
    {HEADING ".global .b64 a[1 << 31][1 << 31];", PTX_ERROR_TOO_LARGE, "4: ;"},
    {".version 8.0\n.target sm_75\n.address_size 32", PTX_ERROR_SYNTAX, "3: 32"},
    {"", PTX_ERROR_SYNTAX, "1: "},
};

TEST_ROWS(bad_text_is_refused_with_its_line, G_N_ELEMENTS(faults))
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(ptx_module_parse(faults[row].text, strlen(faults[row].text), &error));
    ck_assert_str_eq(error->message, faults[row].place);
    ck_assert(g_error_matches(error, PTX_ERROR, faults[row].code));
}
