/* Wrong programs. A comment on the line that is at fault names the case and the type of the fault.
 * Where the two lines of a race are equally to blame, both are marked. */
#include "course.h"

__global__ void half_wait(int *data)
{
    if (threadIdx.x < 48)
        __syncthreads(); // divergent_barrier: barrier
    data[threadIdx.x] = 1;
    __syncthreads();
}

void divergent_barrier()
{
    half_wait<<<1, 64>>>(zeros<int>(64));
}

__global__ void increment(int *data)
{
    data[thread()] = thread() + 1; // use_after_free, host_pointer, misaligned: out-of-bounds
}

void use_after_free()
{
    int *data = zeros<int>(32);
    cudaFree(data);
    increment<<<1, 32>>>(data);
}

void host_pointer()
{
    int data[32];
    increment<<<1, 32>>>(data);
}

void misaligned()
{
    increment<<<1, 32>>>((int *)(zeros<char>(256) + 2));
}

__global__ void difference(const int *in, int *out)
{
    int i = thread();
    out[i] = in[i] - in[i - 1]; // before_the_start: out-of-bounds
}

void before_the_start()
{
    int *out = zeros<int>(32), *in = zeros<int>(32);
    difference<<<1, 32>>>(in, out);
}

__global__ void reverse(int *data)
{
    extern __shared__ int copy[];
    copy[threadIdx.x] = data[threadIdx.x]; // count_for_bytes: out-of-bounds
    __syncthreads();
    data[threadIdx.x] = copy[threadIdx.x % 16 ^ 1];
}

void count_for_bytes()
{
    reverse<<<1, 64, 64>>>(zeros<int>(64));
}

__global__ void count(const int *in, int *out)
{
    __shared__ int bins[11];
    atomicAdd(&bins[in[threadIdx.x]], 1); // bins_not_cleared: uninitialised
    __syncthreads();
    if (threadIdx.x < 11)
        out[threadIdx.x] = bins[threadIdx.x];
}

void bins_not_cleared()
{
    count<<<1, 64>>>(filled<int>(64, 1), zeros<int>(11));
}

__global__ void twice(const float *in, float *out)
{
    out[thread()] = 2 * in[thread()]; // short_copy: uninitialised
}

void short_copy()
{
    float host[64] = {}, *in;
    cudaMalloc(&in, sizeof host);
    cudaMemcpy(in, host, 64, cudaMemcpyHostToDevice);
    twice<<<1, 64>>>(in, zeros<float>(64));
}

__global__ void smooth(int *data, int n)
{
    int i = thread();
    if (i + 1 < n)
        data[i] = data[i] + data[i + 1]; // in_place: race
}

void in_place()
{
    smooth<<<2, 64>>>(filled<int>(128, 1), 128);
}

__global__ void sum_blocks(const int *in, int *parts, int *total)
{
    parts[blockIdx.x] = in[blockIdx.x] + 1; // barrier_between_blocks: race
    __syncthreads();
    if (blockIdx.x == 0)
        *total = parts[1] + parts[2]; // barrier_between_blocks: race
}

void barrier_between_blocks()
{
    sum_blocks<<<3, 1>>>(filled<int>(3, 1), zeros<int>(3), zeros<int>(1));
}

void read_too_early()
{
    int *host, *data = filled<int>(32, 1);
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaMallocHost(&host, 32 * sizeof(int));
    cudaMemcpyAsync(host, data, 32 * sizeof(int), cudaMemcpyDeviceToHost, stream); // read_too_early: race
    printf("%d\n", host[3]); // read_too_early: race
    cudaStreamSynchronize(stream);
}

void managed_too_early()
{
    int *data;
    cudaMallocManaged(&data, 32 * sizeof(int));
    increment<<<1, 32>>>(data); // managed_too_early: race
    printf("%d\n", data[3]); // managed_too_early: race
}

void double_free()
{
    int *data = zeros<int>(32);
    cudaFree(data);
    cudaFree(data); // double_free: api
}

void wrong_direction()
{
    int host[32] = {};
    cudaMemcpy(host, zeros<int>(32), sizeof host, cudaMemcpyHostToDevice); // wrong_direction: api
}

void empty_grid()
{
    increment<<<100 / 256, 256>>>(zeros<int>(100)); // empty_grid: launch
}

int main(int argc, char **argv)
{
    RUN(divergent_barrier);
    RUN(use_after_free);
    RUN(host_pointer);
    RUN(misaligned);
    RUN(before_the_start);
    RUN(count_for_bytes);
    RUN(bins_not_cleared);
    RUN(short_copy);
    RUN(in_place);
    RUN(barrier_between_blocks);
    RUN(read_too_early);
    RUN(managed_too_early);
    RUN(double_free);
    RUN(wrong_direction);
    RUN(empty_grid);
}
