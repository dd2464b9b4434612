/* A PTX file, decoded for the interpreter. Names are resolved, registers are numbered densely and
 * the operands of each instruction are checked against its form, so an interpreter needs to
 * check none of them again. A module is never changed, and threads may share it. */
#pragma once

#include "emulator/ops/ops.h"

#include <glib.h>

typedef enum {
    PTX_SPACE_GENERIC,
    PTX_SPACE_GLOBAL,
    PTX_SPACE_CONST,
    PTX_SPACE_SHARED,
    PTX_SPACE_LOCAL, /* also the arguments and results of calls, which PTX calls .param */
    PTX_SPACE_PARAM, /* a kernel's parameters, and nothing else */
} PtxSpace;

typedef enum { PTX_BITS, PTX_UNSIGNED, PTX_SIGNED, PTX_FLOAT, PTX_PREDICATE } PtxTypeKind;

typedef struct {
    uint8_t kind; /* PtxTypeKind */
    uint8_t bytes;
} PtxType;

/* Eight bytes of an initialiser that hold an address, which the loader fills in. */
typedef struct {
    uint64_t offset;
    bool is_function;
    bool is_generic; /* generic(name), as opposed to the address in the variable's own space */
    uint32_t target; /* in the module's variables or functions */
    int64_t addend;
} PtxRelocation;

typedef struct {
    const char *name;
    PtxSpace space;
    uint64_t bytes;
    uint32_t alignment;
    uint32_t element_bytes; /* as declared; nvcc declares every array as bytes */
    uint32_t offset;        /* local: in its function's frame; param: in the kernel's block */
    int32_t function;       /* where it is declared, or -1 for the module */
    bool is_extern;         /* in shared memory, this is the array whose size the launch gives */
    bool is_managed;
    bool is_argument;       /* a local that carries an argument or a result */
    const uint8_t *initial; /* the first initial_bytes; the rest is zero */
    uint64_t initial_bytes;
    const PtxRelocation *relocations;
    uint32_t relocation_count;
} PtxVariable;

/* The registers with three components are in the order x, y, z. */
typedef enum {
    PTX_TID_X,
    PTX_TID_Y,
    PTX_TID_Z,
    PTX_NTID_X,
    PTX_NTID_Y,
    PTX_NTID_Z,
    PTX_CTAID_X,
    PTX_CTAID_Y,
    PTX_CTAID_Z,
    PTX_NCTAID_X,
    PTX_NCTAID_Y,
    PTX_NCTAID_Z,
    PTX_LANEID,
    PTX_WARPID,
    PTX_NWARPID,
    PTX_SMID,
    PTX_NSMID,
    PTX_GRIDID,
    PTX_LANEMASK_EQ,
    PTX_LANEMASK_LE,
    PTX_LANEMASK_LT,
    PTX_LANEMASK_GE,
    PTX_LANEMASK_GT,
    PTX_CLOCK,
    PTX_CLOCK64,
    PTX_GLOBALTIMER,
    PTX_DYNAMIC_SMEM_SIZE,
    PTX_TOTAL_SMEM_SIZE,
} PtxSpecial;

typedef enum {
    PTX_OPERAND_REGISTER, /* index: a slot of the function's registers */
    PTX_OPERAND_CONSTANT, /* index: a slot of the module's constants, the same in every lane */
    PTX_OPERAND_NONE,     /* left out, or the sink `_`; index is 0 */
    PTX_OPERAND_VARIABLE, /* index: in the module's variables */
    PTX_OPERAND_FUNCTION, /* index: in the module's functions */
} PtxOperandKind;

typedef struct {
    uint32_t index;
    uint8_t kind;    /* PtxOperandKind */
    uint8_t width;   /* OpsWidth, of a register or a constant */
    bool is_negated; /* !p; only in a guard, a vote and a barrier's reduction */
} PtxOperand;

/* In the comments, d is `destinations` and s is `sources`. A value is a register or a constant.
 * An address is `base` + `offset`, where the base is a value of either width or a variable.
 * A destination other than that of ALU may be NONE. */
typedef enum {
    PTX_OP_ALU,          /* d0 = compute(s0..s3) */
    PTX_OP_SPECIAL,      /* d0 = the PtxSpecial in `mode` */
    PTX_OP_ADDRESS,      /* d0 = the address of `base`, a variable (in its space) or a function */
    PTX_OP_TO_GENERIC,   /* d0 = the generic form of the address, which is in `space` */
    PTX_OP_FROM_GENERIC, /* d0 = the generic address as one of `space` */
    PTX_OP_IS_SPACE,     /* predicate d0 = whether the generic address is in `space` */
    PTX_OP_LOAD,         /* `count` elements of `type` into d0..; extend each to its register */
    PTX_OP_STORE,        /* the low bytes of s0.. as `count` elements of `type` */
    PTX_OP_ATOMIC,       /* d0 = old value; PtxAtomic in `mode`; s0, and s1 for CAS's new value */
    PTX_OP_BRANCH,       /* to `target` */
    PTX_OP_BRANCH_TABLE, /* to table->targets[s0]; s0 may be out of range */
    PTX_OP_CALL,         /* `call`, to `base`: a function, or a value that holds its address */
    PTX_OP_RETURN,       /* every function ends with one that has no guard */
    PTX_OP_EXIT,
    PTX_OP_TRAP,
    PTX_OP_BARRIER,     /* PtxBarrier in `mode`; s0 number, s1 threads or NONE, d0 = reduce(s2) */
    PTX_OP_SYNC_WARP,   /* s0 members */
    PTX_OP_SHUFFLE,     /* PtxShuffle in `mode`; d0|d1 = s0 value, s1 lane, s2 clamp, s3 members */
    PTX_OP_VOTE,        /* PtxVote in `mode`; d0 = s0 predicate, s1 members */
    PTX_OP_MATCH,       /* PTX_VOTE_ANY or _ALL in `mode`; d0|d1 = s0 value, s1 members */
    PTX_OP_REDUCE,      /* redux.sync; PtxAtomic in `mode`; d0 = s0 value, s1 members */
    PTX_OP_ACTIVE_MASK, /* d0 */
    PTX_OP_FENCE,       /* membar and fence */
    PTX_OP_NOTHING,     /* a hint: prefetch, nanosleep */
    PTX_OP_UNSUPPORTED, /* `name`; an error only for a thread that reaches it */
} PtxOpcode;

typedef enum {
    PTX_ATOMIC_ADD,
    PTX_ATOMIC_MIN,
    PTX_ATOMIC_MAX,
    PTX_ATOMIC_INC,
    PTX_ATOMIC_DEC,
    PTX_ATOMIC_AND,
    PTX_ATOMIC_OR,
    PTX_ATOMIC_XOR,
    PTX_ATOMIC_EXCH,
    PTX_ATOMIC_CAS,
} PtxAtomic;

typedef enum {
    PTX_BARRIER_SYNC,
    PTX_BARRIER_ARRIVE,
    PTX_BARRIER_POPC,
    PTX_BARRIER_AND,
    PTX_BARRIER_OR,
} PtxBarrier;

/* A shuffle or a vote without .sync has NONE for its members. */
typedef enum { PTX_SHUFFLE_UP, PTX_SHUFFLE_DOWN, PTX_SHUFFLE_BFLY, PTX_SHUFFLE_IDX } PtxShuffle;
typedef enum { PTX_VOTE_ALL, PTX_VOTE_ANY, PTX_VOTE_UNI, PTX_VOTE_BALLOT } PtxVote;

/* A list of the module's variables or functions. */
typedef struct {
    const uint32_t *items;
    uint32_t count;
} PtxIndices;

/* Locals of the caller, to be copied to the callee's parameters and from its results. The
 * interpreter checks that their number and sizes agree with the callee's. */
typedef struct {
    PtxIndices arguments, results;
} PtxCall;

typedef struct {
    uint32_t count;
    uint32_t targets[];
} PtxBranchTable;

enum { PTX_MAX_VECTOR = 4 };

typedef struct {
    uint8_t opcode; /* PtxOpcode */
    uint8_t mode;
    uint8_t space; /* PtxSpace */
    uint8_t count;
    PtxType type;
    bool is_volatile;  /* .volatile, .relaxed, .acquire or .release */
    bool is_read_only; /* ld.global.nc */
    PtxOperand guard;  /* a predicate register, or NONE */
    union {
        OpsFunction *compute;
        int64_t offset;
        uint32_t target; /* in the function's code */
        const PtxBranchTable *table;
        const PtxCall *call;
        const char *name;
    };
    PtxOperand sources[PTX_MAX_VECTOR];
    PtxOperand destinations[PTX_MAX_VECTOR];
    PtxOperand base;
    uint32_t location; /* in the module's locations */
    uint32_t ptx_line;
} PtxInstruction;

/* A place in the source. Location 0 is the unknown place: no file, line 0. */
typedef struct {
    const char *file; /* as .file has it, or NULL */
    uint32_t line, column;
    uint32_t inlined_at; /* the location of the call, always an earlier one, or 0 */
} PtxLocation;

typedef struct {
    const char *name; /* mangled */
    bool is_kernel;
    bool is_defined; /* vprintf, malloc, free and __assertfail are only declared */
    PtxIndices parameters, results;
    uint32_t parameter_bytes; /* of a kernel's block of parameters */
    uint32_t frame_bytes;     /* of a thread's locals, arguments included */
    uint32_t frame_alignment;
    uint32_t slot_count;          /* of a warp's registers */
    uint32_t max_threads;         /* .maxntid, or 0 */
    uint32_t required_threads[3]; /* .reqntid, or zeros */
    /* The shared variables that it names, itself or through the functions that it may call. */
    PtxIndices shared;
    const PtxInstruction *code;
    uint32_t code_length;
    uint32_t location; /* its first .loc */
} PtxFunction;

typedef struct {
    uint32_t architecture; /* 75 for .target sm_75 */
    PtxFunction *functions;
    uint32_t function_count;
    PtxVariable *variables;
    uint32_t variable_count;
    PtxLocation *locations;
    uint32_t location_count;
    OpsSlot *constants;
    GPtrArray *storage; /* owns all that the module points to */
} PtxModule;

#define PTX_ERROR (ptx_error_quark())
GQuark ptx_error_quark(void);

/* The message of an error is "LINE: TOKEN", the place in the PTX; the code is the cause. */
typedef enum {
    PTX_ERROR_SYNTAX,
    PTX_ERROR_UNDEFINED, /* a name that is not declared */
    PTX_ERROR_REDEFINED,
    PTX_ERROR_OPERAND, /* operands that the instruction does not take */
    PTX_ERROR_TOO_LARGE,
} PtxError;

PtxModule *ptx_module_parse(const char *text, size_t length, GError **error);
void ptx_module_free(PtxModule *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PtxModule, ptx_module_free)

/* NULL if there is none. The variable is one of the module's own scope. */
const PtxFunction *ptx_module_function(const PtxModule *module, const char *name);
const PtxVariable *ptx_module_variable(const PtxModule *module, const char *name);

/* The lanes of a register or a constant. For NONE it is a pointer that must not be read. */
static inline const OpsSlot *ptx_value(PtxOperand operand, const OpsSlot *registers,
                                       const OpsSlot *constants)
{
    return (operand.kind == PTX_OPERAND_CONSTANT ? constants : registers) + operand.index;
}

/* Runs a PTX_OP_ALU in the lanes of the mask, to which the guard has been applied already. */
static inline void ptx_compute(const PtxInstruction *instruction, OpsSlot *registers,
                               const OpsSlot *constants, uint32_t mask)
{
    const PtxOperand *s = instruction->sources;
    OpsSlot *destination = registers + instruction->destinations[0].index;
    OpsSlot all_lanes[2];
    instruction->compute(
        mask == UINT32_MAX ? destination : all_lanes, ptx_value(s[0], registers, constants),
        ptx_value(s[1], registers, constants), ptx_value(s[2], registers, constants),
        ptx_value(s[3], registers, constants));
    if (mask != UINT32_MAX)
        ops_blend(destination, all_lanes, instruction->destinations[0].width, mask);
}
