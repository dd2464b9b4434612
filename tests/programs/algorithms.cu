/* Right programs: what threads do together. No output depends on the order in which they run. */
#include "course.h"

__global__ void count_global(const unsigned char *in, int count, unsigned *bins)
{
    for (int i = thread(); i < count; i += gridDim.x * blockDim.x)
        atomicAdd(&bins[in[i]], 1);
}

void histogram_global()
{
    unsigned *bins = zeros<unsigned>(11);
    count_global<<<3, 96>>>(filled<unsigned char>(3001, 1), 3001, bins);
    list("%u", bins, 11);
}

__global__ void count_shared(const unsigned char *in, int count, unsigned *bins)
{
    __shared__ unsigned own[11];
    if (threadIdx.x < 11)
        own[threadIdx.x] = 0;
    __syncthreads();
    if (thread() < count)
        atomicAdd(&own[in[thread()]], 1);
    __syncthreads();
    if (threadIdx.x < 11)
        atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

void histogram_shared()
{
    unsigned *bins = zeros<unsigned>(11);
    count_shared<<<12, 256>>>(filled<unsigned char>(3001, 2), 3001, bins);
    list("%u", bins, 11);
}

__device__ void every_atomic(int *cell, int t)
{
    atomicAdd(&cell[0], t);
    atomicSub(&cell[1], t);
    atomicMin(&cell[2], 17 - t);
    atomicMax(&cell[3], t * 37 % 101 - 50);
    atomicOr(&cell[4], 1 << t % 19);
    atomicXor(&cell[5], t * t);
    atomicAnd(&cell[6], ~(1 << t % 2));
    atomicInc((unsigned *)&cell[7], 16);
    atomicDec((unsigned *)&cell[8], 16);
    atomicMax((unsigned *)&cell[9], 17 - t);
    atomicAdd(&cell[11], atomicExch(&cell[10], 5));
    atomicAdd(&cell[13], atomicCAS(&cell[12], 7, 9) == 7);
}

__global__ void atomics_in_both(int *global, int *out)
{
    __shared__ int shared[14];
    int t = threadIdx.x;
    if (t < 14)
        shared[t] = global[t] = 7;
    __syncthreads();
    every_atomic(global, t);
    every_atomic(shared, t);
    __syncthreads();
    if (t < 14)
        out[t] = shared[t];
}

void atomics_integer()
{
    int *global = zeros<int>(14), *out = zeros<int>(14);
    atomics_in_both<<<1, 100>>>(global, out);
    list("%d", global, 14), list("%d", out, 14);
}

__global__ void wide_atomics(unsigned long long *u, long long *s, float *f, double *d)
{
    long long t = thread();
    atomicAdd(&u[0], t << 33 | 0xfffffff0), atomicMax(&u[1], -t), atomicOr(&u[2], 1ull << t % 61);
    atomicMin(&s[0], (50 - t) * (1ll << 35)), atomicMax(&s[1], (50 - t) * (1ll << 35));
    atomicAdd(&f[0], t * 0.25f), atomicExch(&f[1], 2.5f), atomicAdd(d, t * 0.125);
}

void atomics_wide()
{
    auto *u = zeros<unsigned long long>(3);
    auto *s = zeros<long long>(2);
    float *f = zeros<float>(2);
    double *d = zeros<double>(1);
    wide_atomics<<<3, 50>>>(u, s, f, d);
    list("%llx", u, 3), list("%lld", s, 2), list("%.2f", f, 2), list("%.3f", d, 1);
}

__global__ void float_maximum(const float *in, int *best)
{
    float mine = in[thread()] * thread();
    int seen = 0, assumed;
    do {
        assumed = seen;
        seen = atomicCAS(best, assumed, __float_as_int(fmaxf(mine, __int_as_float(assumed))));
    } while (seen != assumed);
}

void compare_and_swap()
{
    float *best = zeros<float>(1);
    float_maximum<<<4, 64>>>(filled<float>(256, 1), (int *)best);
    list("%g", best, 1);
}

__global__ void locked_add(int *lock, volatile int *total)
{
    if (threadIdx.x != 0)
        return;
    while (atomicCAS(lock, 0, 1) != 0)
        ;
    __threadfence();
    *total = *total + blockIdx.x;
    __threadfence();
    atomicExch(lock, 0);
}

void lock_between_blocks()
{
    int *total = zeros<int>(1);
    locked_add<<<10, 32>>>(zeros<int>(1), total);
    list("%d", total, 1);
}

__global__ void last_adds(const int *in, volatile int *parts, unsigned *done, int *total)
{
    if (threadIdx.x != 0)
        return;
    parts[blockIdx.x] = in[blockIdx.x] * 3;
    __threadfence();
    if (atomicInc(done, gridDim.x) == gridDim.x - 1)
        for (int i = 0; i < gridDim.x; i++)
            *total += parts[i];
}

void last_block_sums()
{
    int *total = zeros<int>(1);
    last_adds<<<9, 32>>>(filled<int>(9, 1), zeros<int>(9), zeros<unsigned>(1), total);
    list("%d", total, 1);
}

__global__ void keep_large(const int *in, int *out, int *count)
{
    if (in[thread()] > 7)
        out[atomicAdd(count, 1)] = 1;
}

void compaction()
{
    int *out = zeros<int>(512), *count = zeros<int>(1);
    keep_large<<<4, 128>>>(filled<int>(512, 1), out, count);
    list("%d", count, 1), show(out, 512);
}

__global__ void every_shuffle(int *out, double *wide)
{
    int t = threadIdx.x, v = t * t + 1;
    for (int width = 32; width >= 8; width /= 4, out += 128) {
        out[t] = __shfl_sync(~0u, v, t * 5 + 3, width);
        out[32 + t] = __shfl_up_sync(~0u, v, 3, width);
        out[64 + t] = __shfl_down_sync(~0u, v, 5, width);
        out[96 + t] = __shfl_xor_sync(~0u, v, 9, width);
    }
    wide[t] = __shfl_xor_sync(~0u, t / 3.0, 31);
}

void shuffles()
{
    int *out = zeros<int>(256);
    double *wide = zeros<double>(32);
    every_shuffle<<<1, 32>>>(out, wide);
    for (int i = 0; i < 8; i++)
        list("%d", out + 32 * i, 32);
    list("%.17g", wide, 4);
}

__global__ void every_vote(const int *in, unsigned *out)
{
    int t = threadIdx.x, v = in[t];
    unsigned all = t < 32 ? ~0u : 0xff, odd = __ballot_sync(all, v & 1);
    out[t] = odd;
    out[40 + t] = __any_sync(all, t == 35) + 2 * __all_sync(all, t < 32) + 4 * __uni_sync(all, t > 3);
    out[80 + t] = __match_any_sync(all, v);
    if (v & 1)
        out[120 + t] = __ballot_sync(odd, v > 4);
    int same;
    out[160 + t] = __match_all_sync(all, t < 32 ? v : 1, &same);
    out[160 + t] += same << 8;
}

void votes()
{
    unsigned *out = zeros<unsigned>(200);
    every_vote<<<1, 40>>>(filled<int>(40, 1), out);
    for (int i = 0; i < 5; i++)
        list("%x", out + 40 * i + 26, 12);
}

__global__ void counting_barriers(const int *in, int *out)
{
    int v = in[threadIdx.x];
    int count = __syncthreads_count(v > 5), all = __syncthreads_and(v < 11);
    int most = __syncthreads_and(v < 10), any = __syncthreads_or(v == 3), no = __syncthreads_or(v < 0);
    if (threadIdx.x == 70)
        out[0] = count, out[1] = !!all, out[2] = !!most, out[3] = !!any, out[4] = !!no;
}

void block_votes()
{
    int *out = zeros<int>(5);
    counting_barriers<<<1, 100>>>(filled<int>(100, 1), out);
    list("%d", out, 5);
}

__global__ void scan_doubling(int *data)
{
    __shared__ int buffer[2][256];
    int t = threadIdx.x, now = 0;
    buffer[0][t] = data[t];
    __syncthreads();
    for (int step = 1; step < 256; step *= 2, now ^= 1) {
        buffer[now ^ 1][t] = buffer[now][t] + (t >= step ? buffer[now][t - step] : 0);
        __syncthreads();
    }
    data[t] = buffer[now][t];
}

void scan_hillis_steele()
{
    int *data = filled<int>(256, 1);
    scan_doubling<<<1, 256>>>(data);
    show(data, 256);
}

__global__ void scan_tree(int *data, int n)
{
    extern __shared__ int tree[];
    int t = threadIdx.x, step = 1;
    tree[2 * t] = data[2 * t], tree[2 * t + 1] = data[2 * t + 1];
    for (int active = n / 2; active > 0; active /= 2, step *= 2) {
        __syncthreads();
        if (t < active)
            tree[step * (2 * t + 2) - 1] += tree[step * (2 * t + 1) - 1];
    }
    if (t == 0)
        tree[n - 1] = 0;
    for (int active = 1; active < n; active *= 2) {
        step /= 2;
        __syncthreads();
        if (t < active) {
            int left = step * (2 * t + 1) - 1, right = left + step, old = tree[left];
            tree[left] = tree[right], tree[right] += old;
        }
    }
    __syncthreads();
    data[2 * t] = tree[2 * t], data[2 * t + 1] = tree[2 * t + 1];
}

void scan_blelloch()
{
    int *data = filled<int>(512, 2);
    scan_tree<<<1, 256, 512 * sizeof(int)>>>(data, 512);
    show(data, 512);
}

__global__ void scan_warps(int *data)
{
    __shared__ int totals[8];
    int t = threadIdx.x, v = data[t];
    for (int step = 1; step < warpSize; step *= 2) {
        int below = __shfl_up_sync(~0u, v, step);
        if (t % warpSize >= step)
            v += below;
    }
    if (t % 32 == 31)
        totals[t / 32] = v;
    __syncthreads();
    for (int w = 0; w < t / 32; w++)
        v += totals[w];
    data[t] = v;
}

void scan_shuffles()
{
    int *data = filled<int>(256, 3);
    scan_warps<<<1, 256>>>(data);
    show(data, 256);
}

__global__ void dot(const double *a, const double *b, double *out)
{
    __shared__ double part[128];
    int t = threadIdx.x;
    part[t] = a[thread()] / 7 * b[thread()];
    __syncthreads();
    if (t < 64)
        part[t] += part[t + 64];
    __syncthreads();
    if (t < 32)
        for (int step = 32; step > 0; step /= 2) {
            double sum = part[t] + part[t + step];
            __syncwarp();
            part[t] = sum;
            __syncwarp();
        }
    if (t == 0)
        out[blockIdx.x] = part[0];
}

void dot_with_syncwarp()
{
    double *out = zeros<double>(4);
    dot<<<4, 128>>>(filled<double>(512, 1), filled<double>(512, 2), out);
    list("%.13g", out, 4);
}

__global__ void bitonic(int *data)
{
    __shared__ int s[128];
    int t = threadIdx.x;
    s[t] = data[t] * 31 % 17 * t % 53;
    __syncthreads();
    for (int k = 2; k <= 128; k *= 2)
        for (int j = k / 2; j > 0; j /= 2) {
            int other = t ^ j;
            if (other > t && (s[t] > s[other]) == !(t & k)) {
                int old = s[t];
                s[t] = s[other], s[other] = old;
            }
            __syncthreads();
        }
    data[t] = s[t];
}

void bitonic_sort()
{
    int *data = filled<int>(128, 1);
    bitonic<<<1, 128>>>(data);
    list("%d", data + 100, 28), show(data, 128);
}

__global__ void relax(const float *in, float *out, int nx, int ny, int nz)
{
    int x = thread(), y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z, i = (z * ny + y) * nx + x;
    if (x > 0 && y > 0 && z > 0 && x < nx - 1 && y < ny - 1 && z < nz - 1)
        out[i] = in[i - 1] + in[i + 1] + in[i - nx] + in[i + nx] + in[i - nx * ny] + in[i + nx * ny];
}

void stencil_3d()
{
    float *a = filled<float>(13 * 11 * 7, 1), *b = zeros<float>(13 * 11 * 7);
    for (int step = 0; step < 2; step++) {
        relax<<<dim3(3, 4, 2), dim3(5, 3, 4)>>>(a, b, 13, 11, 7);
        relax<<<dim3(3, 4, 2), dim3(5, 3, 4)>>>(b, a, 13, 11, 7);
    }
    show(a, 13 * 11 * 7);
}

__global__ void raise_flag(const int *in, int *found)
{
    if (in[thread()] == 4)
        *found = 1;
}

void same_value_written()
{
    int *found = zeros<int>(1);
    raise_flag<<<4, 128>>>(filled<int>(512, 1), found);
    list("%d", found, 1);
}

int main(int argc, char **argv)
{
    RUN(histogram_global);
    RUN(histogram_shared);
    RUN(atomics_integer);
    RUN(atomics_wide);
    RUN(compare_and_swap);
    RUN(lock_between_blocks);
    RUN(last_block_sums);
    RUN(compaction);
    RUN(shuffles);
    RUN(votes);
    RUN(block_votes);
    RUN(scan_hillis_steele);
    RUN(scan_blelloch);
    RUN(scan_shuffles);
    RUN(dot_with_syncwarp);
    RUN(bitonic_sort);
    RUN(stencil_3d);
    RUN(same_value_written);
}
