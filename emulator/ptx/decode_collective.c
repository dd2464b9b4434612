/* The instructions in which threads meet: barriers, shuffles, votes and their like. */
#include "emulator/ptx/decode.h"

/* The operands have a letter each: n narrow, w wide, p predicate. A second result follows a bar,
 * and may be left out. */
typedef struct {
    const char *names;
    PtxOpcode opcode;
    uint8_t mode;
    const char *results, *sources;
    PtxType type;
} Form;

/* clang-format off */
#define B32 {PTX_BITS, 4}
#define B64 {PTX_BITS, 8}
#define SHUFFLE(name, mode)                                                                        \
    {"shfl.sync." name ".b32 shfl." name ".sync.b32", PTX_OP_SHUFFLE, mode, "np", "nnnn", B32},    \
    {"shfl." name ".b32", PTX_OP_SHUFFLE, mode, "np", "nnn", B32}
#define VOTE(name, type, mode, result)                                                             \
    {"vote.sync." name type " vote." name ".sync" type, PTX_OP_VOTE, mode, result, "pn", B32},     \
    {"vote." name type, PTX_OP_VOTE, mode, result, "p", B32}
#define REDUCE(name, mode)                                                                         \
    {"redux.sync." name ".u32", PTX_OP_REDUCE, mode, "n", "nn", {PTX_UNSIGNED, 4}},                \
    {"redux.sync." name ".s32", PTX_OP_REDUCE, mode, "n", "nn", {PTX_SIGNED, 4}}
/* clang-format on */

static const Form forms[] = {
    {"bar.warp.sync", PTX_OP_SYNC_WARP, 0, "", "n"},
    {"activemask.b32", PTX_OP_ACTIVE_MASK, 0, "n", "", B32},
    SHUFFLE("up", PTX_SHUFFLE_UP),
    SHUFFLE("down", PTX_SHUFFLE_DOWN),
    SHUFFLE("bfly", PTX_SHUFFLE_BFLY),
    SHUFFLE("idx", PTX_SHUFFLE_IDX),
    VOTE("all", ".pred", PTX_VOTE_ALL, "p"),
    VOTE("any", ".pred", PTX_VOTE_ANY, "p"),
    VOTE("uni", ".pred", PTX_VOTE_UNI, "p"),
    VOTE("ballot", ".b32", PTX_VOTE_BALLOT, "n"),
    {"match.any.sync.b32", PTX_OP_MATCH, PTX_VOTE_ANY, "n", "nn", B32},
    {"match.any.sync.b64", PTX_OP_MATCH, PTX_VOTE_ANY, "n", "wn", B64},
    {"match.all.sync.b32", PTX_OP_MATCH, PTX_VOTE_ALL, "np", "nn", B32},
    {"match.all.sync.b64", PTX_OP_MATCH, PTX_VOTE_ALL, "np", "wn", B64},
    REDUCE("add", PTX_ATOMIC_ADD),
    REDUCE("min", PTX_ATOMIC_MIN),
    REDUCE("max", PTX_ATOMIC_MAX),
    {"redux.sync.and.b32", PTX_OP_REDUCE, PTX_ATOMIC_AND, "n", "nn", B32},
    {"redux.sync.or.b32", PTX_OP_REDUCE, PTX_ATOMIC_OR, "n", "nn", B32},
    {"redux.sync.xor.b32", PTX_OP_REDUCE, PTX_ATOMIC_XOR, "n", "nn", B32},
    {"bar.sync barrier.sync", PTX_OP_BARRIER, PTX_BARRIER_SYNC, "", "nn"},
    {"bar.arrive barrier.arrive", PTX_OP_BARRIER, PTX_BARRIER_ARRIVE, "", "nn"},
    {"bar.red.popc.u32 barrier.red.popc.u32", PTX_OP_BARRIER, PTX_BARRIER_POPC, "n", "nnp"},
    {"bar.red.and.pred barrier.red.and.pred", PTX_OP_BARRIER, PTX_BARRIER_AND, "p", "nnp"},
    {"bar.red.or.pred barrier.red.or.pred", PTX_OP_BARRIER, PTX_BARRIER_OR, "p", "nnp"},
};

static OpsWidth width_of(char letter)
{
    return letter == 'p' ? OPS_PREDICATE : letter == 'w' ? OPS_WIDE : OPS_NARROW;
}

static void decode_form(PtxParser *p, const Form *form)
{
    PtxInstruction instruction = ptx_instruction(p, form->opcode);
    instruction.mode = form->mode;
    instruction.type = form->type;
    PtxArguments arguments;
    ptx_read_arguments(p, &arguments);

    const PtxArgument *next = arguments.items;
    if (*form->results) {
        bool is_pair = next->form == PTX_FORM_PAIR && form->results[1];
        const PtxTerm *results = is_pair ? next->terms : ptx_single(p, next);
        for (int i = 0; i < 1 + is_pair; i++)
            instruction.destinations[i] =
                ptx_as_destination(p, &results[i], width_of(form->results[i]));
        next++;
    }

    /* A barrier for the whole block leaves out its second source, the number of threads. */
    int count = strlen(form->sources), full_count = (next - arguments.items) + count;
    bool is_short = form->opcode == PTX_OP_BARRIER && arguments.count == full_count - 1;
    ptx_expect_arguments(p, &arguments, full_count - is_short);
    for (int i = 0; i < count; i++)
        if (!(is_short && i == 1))
            instruction.sources[i] =
                ptx_as_value(p, ptx_single(p, next++), width_of(form->sources[i]));
    ptx_emit(p, &instruction);
}

bool ptx_decode_collective(PtxParser *p, OpsMnemonic mnemonic)
{
    ops_take(&mnemonic, "cta");
    ops_take(&mnemonic, "aligned");
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        if (ops_is(&mnemonic, forms[i].names)) {
            decode_form(p, &forms[i]);
            return true;
        }
    return false;
}
