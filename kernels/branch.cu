/* Every thread works out a condition from its own indices, and ballots show how the warps split. */
#include "kernels/tally.cuh"

/* Postfix order computes both sides of && and ||, so a division by zero is carried along as an
 * undefined value, which the left side may yet make harmless. */
struct Operand {
    int number;
    bool undefined;
};

static __device__ int operand(ProbeOp op, int constant)
{
    switch (op) {
    case OP_THREAD_X:
        return threadIdx.x;
    case OP_THREAD_Y:
        return threadIdx.y;
    case OP_THREAD_Z:
        return threadIdx.z;
    case OP_BLOCK_X:
        return blockIdx.x;
    case OP_BLOCK_DIM_X:
        return blockDim.x;
    case OP_BLOCK_DIM_Y:
        return blockDim.y;
    default:
        return constant;
    }
}

/* In 64 bits, so that an overflow of `int` can be seen. */
static __device__ long long compute(ProbeOp op, long long a, long long b)
{
    switch (op) {
    case OP_MULTIPLY:
        return a * b;
    case OP_DIVIDE:
        return a / b;
    case OP_REMAINDER:
        return a % b;
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_SHIFT_LEFT:
        return a * (1LL << b);
    case OP_SHIFT_RIGHT:
        return a >> b;
    case OP_LESS:
        return a < b;
    case OP_LESS_EQUAL:
        return a <= b;
    case OP_GREATER:
        return a > b;
    case OP_GREATER_EQUAL:
        return a >= b;
    case OP_EQUAL:
        return a == b;
    case OP_NOT_EQUAL:
        return a != b;
    case OP_BIT_AND:
        return a & b;
    case OP_BIT_XOR:
        return a ^ b;
    case OP_BIT_OR:
        return a | b;
    case OP_AND:
        return a && b;
    default:
        return a || b;
    }
}

static __device__ Operand combine(ProbeOp op, Operand a, Operand b)
{
    if ((op == OP_AND && !a.number) || (op == OP_OR && a.number))
        return {op == OP_OR, a.undefined};
    bool divides = op == OP_DIVIDE || op == OP_REMAINDER;
    bool shifts = op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
    if ((divides && b.number == 0) || (shifts && (b.number < 0 || b.number > 31)))
        return {0, true};
    long long result = compute(op, a.number, b.number);
    return {(int)result, a.undefined || b.undefined || result != (int)result};
}

/* The host has checked that the program keeps within its stack. */
static __device__ Operand evaluate(const ProbeProgram *program)
{
    Operand stack[PROBE_MAX_STEPS];
    int top = -1;
    for (unsigned i = 0; i < program->count; i++) {
        ProbeOp op = program->steps[i].op;
        if (op < OP_NOT) {
            stack[++top] = {operand(op, program->steps[i].constant), false};
        } else if (op <= OP_NEGATE) {
            stack[top] = combine(op == OP_NOT ? OP_EQUAL : OP_SUBTRACT, {0, false}, stack[top]);
        } else {
            top--;
            stack[top] = combine(op, stack[top], stack[top + 1]);
        }
    }
    return stack[0];
}

extern "C" __global__ void __launch_bounds__(1024)
    count_branch(const ProbeProgram *condition, BranchCount *count)
{
    Operand value = evaluate(condition);
    if (value.undefined)
        atomicExch(&count->undefined, 1);
    tally_add(&count->entering, value.number != 0);
}
