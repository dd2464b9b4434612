/* Runs PTX's arithmetic, atomics and shuffles on 2048 sets of operands: every pair of 32 edge values,
 * then 1024 seeded ones. A line of output is the instruction and a digest of its results' bits. An
 * approximate instruction has "a:b:result" for 64 of the sets instead.
 *
 * To find where a digest differs, name instructions (or "all") as arguments, on a card and on the
 * emulator: every set is then printed. */
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <vector>

enum { EDGES = 32, PAIRS = EDGES * EDGES, SETS = 2 * PAIRS };

/* The kinds of operand, named after the constraints of inline assembly. */
enum Kind { h, r, l, f, d, KINDS };
typedef uint16_t Bits_h;
typedef uint32_t Bits_r, Bits_f;
typedef uint64_t Bits_l, Bits_d;
#define REGISTER_h "h"
#define REGISTER_r "r"
#define REGISTER_f "r"
#define REGISTER_l "l"
#define REGISTER_d "l"

static const uint64_t edges[KINDS][EDGES] = {
    {0, 1, 2, 3, 7, 8, 15, 16, 17, 31, 32, 100, 0x7f, 0x80, 0xff, 0x100, 0x3ff, 0x400, 0x1234, 0x3c00,
     0x5555, 0x7bff, 0x7c00, 0x7fff, 0x8000, 0x8001, 0xaaaa, 0xfc00, 0xff00, 0xff80, 0xfffe, 0xffff},
    {0, 1, 2, 3, 7, 8, 15, 16, 31, 32, 33, 63, 64, 0x7f, 0x80, 0xff, 0x100, 0x7fff, 0x8000, 0xffff,
     0x7fffff, 0x800000, 0x1000001, 0x12345678, 0x7fffffff, 0x80000000, 0x80000001, 0xaaaaaaaa,
     0xffff8000, 0xfffffff9, 0xfffffffe, 0xffffffff},
    {0, 1, 2, 3, 7, 31, 32, 63, 64, 0x80, 0xff, 0x8000, 0x1000001, 0x7fffffff, 0x80000000, 0xffffffff,
     0x100000000, 0x100000001, 0x20000000000001, 0x20000000000003, 0x123456789abcdef0,
     0x4000004000000001, 0x7fffffffffffffff, 0x8000000000000000, 0x8000000000000001,
     0x8000008000000001, 0xaaaaaaaaaaaaaaaa, 0xffffffff00000000, 0xffffffff80000000,
     0xfffffffffffffff9, 0xfffffffffffffffe, 0xffffffffffffffff},
    /* Zeros, subnormals, the limits of normal numbers and of integers, ties, infinities, a NaN. */
    {0, 0x80000000, 1, 0x807fffff, 0x00400000, 0x00800000, 0x80800001, 0x33800000, 0x3dcccccd,
     0x3f000000, 0xbf000000, 0x3f7fffff, 0x3f800000, 0xbf800000, 0x3f800001, 0x3fc00000, 0x40200000,
     0xc0200000, 0x40490fdb, 0x437f8000, 0xc3150000, 0x477ff000, 0x4b800000, 0x4f000000, 0xcf000001,
     0x4f800000, 0x5f000000, 0x7f7fffff, 0xff7fffff, 0x7f800000, 0xff800000, 0x7fc00000},
    {0, 0x8000000000000000, 1, 0x800fffffffffffff, 0x0010000000000000, 0x36a0000000000000,
     0x380fffffffffffff, 0x3ca0000000000000, 0x3fb999999999999a, 0x3fe0000000000000,
     0xbfe0000000000000, 0x3fefffffffffffff, 0x3ff0000000000000, 0xbff0000000000000,
     0x3ff0000000000001, 0x3ff0000010000000, 0x3ff8000000000000, 0x4004000000000000,
     0xc004000000000000, 0x400921fb54442d18, 0x41dfffffffe00000, 0xc1e0000000100000,
     0x41f0000000000000, 0x4340000000000000, 0x43e0000000000000, 0x43f0000000000000,
     0x47effffff0000000, 0x7fefffffffffffff, 0xffefffffffffffff, 0x7ff0000000000000,
     0xfff0000000000000, 0x7ff8000000000000}};

/* ROW(name, the kinds of the result and of three operands, text) is defined where the list is used. */
#define ONE(name, R, A) ROW(name, R, A, A, A, name " %0, %1;")
#define TWO(name, R, A, B) ROW(name, R, A, B, B, name " %0, %1, %2;")
#define THREE(name, R, A, B, C) ROW(name, R, A, B, C, name " %0, %1, %2, %3;")
#define UNARY(name, K) ONE(name, K, K)
#define BINARY(name, K) TWO(name, K, K, K)
#define TERNARY(name, K) THREE(name, K, K, K, K)
#define TRUTH(text) "{.reg .pred p, q; " text " selp.u32 %0, 1, 0, p;}"
#define SETP(name, K) ROW("setp." name, r, K, K, K, TRUTH("setp." name " p, %1, %2;"))
#define PREDICATES(name, text) ROW(name, r, r, r, r, TRUTH("setp.lt.s32 p, %1, %2; setp.lt.s32 q, %3, 0; " text))
#define CARRIED(name, K, first, second) ROW(name, K, K, K, K, "{" first " %0, %1, %2; " second ";}")

#define ORDER(T, K) SETP("eq" T, K) SETP("ne" T, K) SETP("lt" T, K) SETP("le" T, K) SETP("gt" T, K) SETP("ge" T, K)
#define INTEGER(T, K) \
    BINARY("add" T, K) BINARY("sub" T, K) BINARY("mul.lo" T, K) BINARY("mul.hi" T, K) \
    TERNARY("mad.lo" T, K) TERNARY("mad.hi" T, K) BINARY("div" T, K) BINARY("rem" T, K) \
    BINARY("min" T, K) BINARY("max" T, K) TERNARY("sad" T, K) TWO("shr" T, K, K, r) ORDER(T, K) \
    ONE("cvt.rn.f32" T, f, K) ONE("cvt.rz.f32" T, f, K) ONE("cvt.rm.f32" T, f, K) ONE("cvt.rp.f32" T, f, K) \
    ONE("cvt.rn.f64" T, d, K) ONE("cvt.rz.f64" T, d, K) ONE("cvt.rm.f64" T, d, K) ONE("cvt.rp.f64" T, d, K) \
    TO_WHOLE(T ".f32", K, f) TO_WHOLE(T ".f64", K, d) \
    ONE("cvt.s16" T, h, K) ONE("cvt.u32" T, r, K) ONE("cvt.s64" T, l, K) ONE("cvt.u64" T, l, K) \
    ONE("cvt.sat.s8" T, r, K) ONE("cvt.sat.u8" T, r, K)
#define TO_WHOLE(T, R, A) ONE("cvt.rni" T, R, A) ONE("cvt.rzi" T, R, A) ONE("cvt.rmi" T, R, A) ONE("cvt.rpi" T, R, A)
#define WIDTH(N, K) \
    INTEGER(".s" N, K) INTEGER(".u" N, K) UNARY("abs.s" N, K) UNARY("neg.s" N, K) \
    BINARY("and.b" N, K) BINARY("or.b" N, K) BINARY("xor.b" N, K) UNARY("not.b" N, K) UNARY("cnot.b" N, K) \
    TWO("shl.b" N, K, K, r) SETP("lo.u" N, K) SETP("hs.u" N, K) THREE("slct.b" N ".s32", K, K, K, r)
#define WIDENING(T, W, K) TWO("mul.wide" T, W, K, K) THREE("mad.wide" T, W, K, K, W)
#define FIELDS(N, K) \
    ONE("popc.b" N, r, K) ONE("clz.b" N, r, K) UNARY("brev.b" N, K) ONE("bfind.u" N, r, K) \
    ONE("bfind.s" N, r, K) ONE("bfind.shiftamt.u" N, r, K) \
    ROW("bfe.u" N, K, K, r, r, FIELD("bfe.u" N " %0, %1, at, n;", "%2", "%3")) \
    ROW("bfe.s" N, K, K, r, r, FIELD("bfe.s" N " %0, %1, at, n;", "%2", "%3")) \
    ROW("bfi.b" N, K, K, K, r, "{.reg .b32 top; shr.u32 top, %3, 3; " FIELD("bfi.b" N " %0, %1, %2, at, n;", "%3", "top") "}") \
    CARRIED("addc.u" N, K, "add.cc.u" N, "addc.u" N " %0, %3, %1") \
    CARRIED("subc.u" N, K, "sub.cc.u" N, "subc.u" N " %0, %3, %1") \
    CARRIED("madc.hi.u" N, K, "add.cc.u" N, "madc.hi.u" N " %0, %1, %2, %3")
/* The manual allows a field's place and length up to 255. */
#define FIELD(text, at, n) "{.reg .b32 at, n; and.b32 at, " at ", 127; and.b32 n, " n ", 127; " text "}"
#define ROUNDED(M, K) \
    BINARY("add" M, K) BINARY("sub" M, K) BINARY("mul" M, K) TERNARY("fma" M, K) BINARY("div" M, K) \
    UNARY("rcp" M, K) UNARY("sqrt" M, K)
#define REAL(T, K) \
    ROUNDED(".rn" T, K) ROUNDED(".rz" T, K) ROUNDED(".rm" T, K) ROUNDED(".rp" T, K) \
    BINARY("add" T, K) BINARY("mul" T, K) TERNARY("mad.rn" T, K) UNARY("abs" T, K) UNARY("neg" T, K) \
    BINARY("min" T, K) BINARY("max" T, K) ORDER(T, K) ORDER("u" T, K) SETP("num" T, K) SETP("nan" T, K)
#define TESTP(name, K) ROW("testp." name, r, K, K, K, TRUTH("testp." name " p, %1;"))
#define CLASSES(T, K) \
    TESTP("finite" T, K) TESTP("infinite" T, K) TESTP("number" T, K) TESTP("notanumber" T, K) \
    TESTP("normal" T, K) TESTP("subnormal" T, K) BINARY("copysign" T, K) TO_WHOLE(T T, K, K) \
    UNARY("cvt.sat" T T, K) TWO("set.lt.u32" T, r, K, K) TWO("set.geu.f32" T, f, K, K)
/* The result is what an atomic leaves in memory. %4 is the thread's own place there. */
#define ATOM(name, N, K, more) \
    ROW("atom." name N, K, K, K, K, "st.b" N " [%4], %1; atom." name N " %0, [%4], %2" more "; ld.b" N " %0, [%4];")
#define ATOMS(N, K, F) \
    ATOM("add.u", N, K, "") ATOM("min.s", N, K, "") ATOM("min.u", N, K, "") ATOM("max.s", N, K, "") \
    ATOM("max.u", N, K, "") ATOM("and.b", N, K, "") ATOM("or.b", N, K, "") ATOM("xor.b", N, K, "") \
    ATOM("exch.b", N, K, "") ATOM("cas.b", N, K, ", %3") ATOM("add.f", N, F, "")
#define SHUFFLE(mode) ROW("shfl.sync." mode, r, r, r, r, "shfl.sync." mode ".b32 %0, %1, %2, %3, -1;")

#define INSTRUCTIONS \
    ATOMS("32", r, f) ATOMS("64", l, d) ATOM("inc.u", "32", r, "") ATOM("dec.u", "32", r, "") \
    SHUFFLE("up") SHUFFLE("down") SHUFFLE("bfly") SHUFFLE("idx") \
    WIDTH("16", h) WIDTH("32", r) WIDTH("64", l) FIELDS("32", r) FIELDS("64", l) \
    WIDENING(".s16", r, h) WIDENING(".u16", r, h) WIDENING(".s32", l, r) WIDENING(".u32", l, r) \
    BINARY("add.sat.s32", r) BINARY("sub.sat.s32", r) BINARY("mul24.lo.s32", r) BINARY("mul24.lo.u32", r) \
    BINARY("mul24.hi.s32", r) BINARY("mul24.hi.u32", r) TERNARY("mad24.lo.s32", r) \
    TERNARY("shf.l.wrap.b32", r) TERNARY("shf.r.wrap.b32", r) TERNARY("shf.l.clamp.b32", r) \
    TERNARY("shf.r.clamp.b32", r) TERNARY("prmt.b32", r) TERNARY("dp4a.s32.s32", r) TERNARY("dp4a.u32.u32", r) \
    ROW("lop3.b32", r, r, r, r, "lop3.b32 %0, %1, %2, %3, 0x6b;") \
    ROW("mov.b64.pack", l, r, r, r, "mov.b64 %0, {%1, %2};") \
    ROW("mov.b32.pack", r, h, h, h, "mov.b32 %0, {%1, %2};") \
    ROW("mov.b64.unpack", r, l, l, l, "{.reg .b32 low; mov.b64 {low, %0}, %1;}") \
    PREDICATES("and.pred", "and.pred p, p, q;") PREDICATES("or.pred", "or.pred p, p, q;") \
    PREDICATES("xor.pred", "xor.pred p, p, q;") PREDICATES("not.pred", "not.pred p, p;") \
    PREDICATES("setp.gt.and.u32", "setp.gt.and.u32 p, %1, %2, !q;") \
    PREDICATES("setp.gt.or.u32.second", "setp.gt.or.u32 q|p, %1, %2, q;") \
    ONE("cvt.s32.s8", r, r) ONE("cvt.u32.u8", r, r) ONE("cvt.s64.s8", l, r) ONE("cvt.rn.f32.s8", f, r) \
    ONE("cvt.sat.u32.s32", r, r) ONE("cvt.sat.s32.u32", r, r) ONE("cvt.sat.s32.s64", r, l) \
    ONE("cvt.rzi.u8.f32", r, f) ONE("cvt.rzi.s8.f32", r, f) \
    REAL(".f32", f) REAL(".ftz.f32", f) REAL(".f64", d) CLASSES(".f32", f) CLASSES(".f64", d) \
    BINARY("add.sat.f32", f) BINARY("mul.sat.f32", f) TERNARY("fma.rn.sat.f32", f) \
    ONE("cvt.f64.f32", d, f) ONE("cvt.ftz.f64.f32", d, f) ONE("cvt.rn.f32.f64", f, d) ONE("cvt.rz.f32.f64", f, d) \
    ONE("cvt.rm.f32.f64", f, d) ONE("cvt.rp.f32.f64", f, d) ONE("cvt.rn.ftz.f32.f64", f, d) \
    ONE("cvt.rpi.ftz.s32.f32", r, f) THREE("slct.b32.f32", r, r, r, f) \
    APPROXIMATE(".f32") APPROXIMATE(".ftz.f32") UNARY("tanh.approx.f32", f) \
    UNARY("rcp.approx.ftz.f64", d) UNARY("rsqrt.approx.f64", d) UNARY("rsqrt.approx.ftz.f64", d)
#define APPROXIMATE(T) \
    UNARY("sin.approx" T, f) UNARY("cos.approx" T, f) UNARY("ex2.approx" T, f) UNARY("lg2.approx" T, f) \
    UNARY("rcp.approx" T, f) UNARY("sqrt.approx" T, f) UNARY("rsqrt.approx" T, f) \
    BINARY("div.approx" T, f) BINARY("div.full" T, f)

struct Operands {
    uint64_t of[KINDS][3];
};

__global__ void compute(const Operands *sets, uint64_t *out)
{
    int set = blockIdx.x * blockDim.x + threadIdx.x;
    const Operands in = sets[set];
    out += set;
#define ROW(name, R, A, B, C, text) \
    { \
        Bits_##R result; \
        asm volatile(text : "=" REGISTER_##R(result) \
                     : REGISTER_##A((Bits_##A)in.of[A][0]), REGISTER_##B((Bits_##B)in.of[B][1]), \
                       REGISTER_##C((Bits_##C)in.of[C][2]), "l"(out) \
                     : "memory"); \
        *out = result, out += SETS; \
    }
    INSTRUCTIONS
#undef ROW
}

static const struct Row {
    const char *name;
    Kind a, b, c;
} rows[] = {
#define ROW(name, R, A, B, C, text) {name, A, B, C},
    INSTRUCTIONS
};

static uint64_t mixed(uint64_t x)
{
    x = (x ^ x >> 31) * 0x9e3779b97f4a7c15 + 1;
    return x ^ x >> 29;
}

/* Integers of every length; reals between 1/256 and 256, so that their sums have to be rounded. */
static uint64_t seeded(int kind, uint64_t bits)
{
    switch (kind) {
    case h: return (uint16_t)((int16_t)bits >> (bits >> 60));
    case r: return (uint32_t)((int32_t)bits >> (bits >> 60) * 2);
    case l: return (int64_t)bits >> bits % 16 * 4;
    case f: return (bits & 0x807fffff) | (119 + (bits >> 60)) << 23;
    default: return (bits & 0x800fffffffffffff) | (1015 + (bits >> 52) % 16) << 52;
    }
}

static std::vector<Operands> operands(uint64_t seed)
{
    std::vector<Operands> sets(SETS);
    for (int set = 0; set < SETS; set++)
        for (int kind = 0; kind < KINDS; kind++)
            for (int place = 0; place < 3; place++) {
                seed = mixed(seed);
                int edge = place == 0 ? set : place == 1 ? set / EDGES : seed >> 40;
                sets[set].of[kind][place] = set < PAIRS ? edges[kind][edge % EDGES] : seeded(kind, seed);
            }
    return sets;
}

static void print_briefly(const Row &row, const Operands *sets, const uint64_t *results)
{
    printf("%s", row.name);
    if (strstr(row.name, ".approx") || strstr(row.name, ".full")) {
        for (int i = 0; i < 2 * EDGES; i++) {
            int set = i < EDGES ? (i * 5 + 3) % EDGES * EDGES + i : PAIRS + i;
            printf(" %lx:%lx:%lx", sets[set].of[row.a][0], sets[set].of[row.b][1], results[set]);
        }
    } else {
        uint64_t digest = 0;
        for (int set = 0; set < SETS; set++)
            digest = mixed(digest ^ results[set]);
        printf(" %016lx", digest);
    }
    putchar('\n');
}

static void print_fully(const Row &row, const Operands *sets, const uint64_t *results)
{
    for (int set = 0; set < SETS; set++)
        printf("%s %lx %lx %lx = %lx\n", row.name, sets[set].of[row.a][0], sets[set].of[row.b][1],
               sets[set].of[row.c][2], results[set]);
}

int main(int argc, char **argv)
{
    std::vector<Operands> sets = operands(2026);
    std::vector<uint64_t> results(sizeof rows / sizeof *rows * SETS);
    Operands *in;
    uint64_t *out;
    cudaMalloc(&in, SETS * sizeof *in);
    cudaMalloc(&out, results.size() * sizeof *out);
    cudaMemcpy(in, sets.data(), SETS * sizeof *in, cudaMemcpyHostToDevice);
    compute<<<SETS / 64, 64>>>(in, out);
    if (cudaMemcpy(results.data(), out, results.size() * sizeof *out, cudaMemcpyDeviceToHost))
        return 1;
    for (const Row &row : rows) {
        const uint64_t *own = &results[(&row - rows) * SETS];
        if (argc == 1)
            print_briefly(row, sets.data(), own);
        for (int i = 1; i < argc; i++)
            if (!strcmp(argv[i], row.name) || !strcmp(argv[i], "all"))
                print_fully(row, sets.data(), own);
    }
}
