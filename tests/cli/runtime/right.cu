/* Right uses of the runtime. It prints the line of each check that fails. */
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <thread>
#include <vector>

#define EXPECT(condition) ((condition) ? 0 : printf("line %d: %s\n", __LINE__, #condition))
#define OK(call) EXPECT((call) == cudaSuccess)

__constant__ int factors[4];
__device__ int counter = 5;
__managed__ int shared_total = 7;

__global__ void twice(int *data, int count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        data[i] *= 2;
}

struct Mixed {
    char letter;
    double weight;
};

__global__ void use_variables(char small, Mixed mixed, short last)
{
    counter += factors[2] + small + mixed.letter + (int)mixed.weight + last;
    shared_total *= 3;
}

__global__ void reverse(int *data)
{
    extern __shared__ int room[];
    room[threadIdx.x] = data[threadIdx.x];
    __syncthreads();
    data[threadIdx.x] = room[blockDim.x - 1 - threadIdx.x];
}

__global__ void speak() { printf("kernel\n"); }

static void rows()
{
    int from[3][5], to[3][7] = {}, *device;
    size_t pitch;
    for (int i = 0; i < 15; i++)
        from[i / 5][i % 5] = i;
    OK(cudaMallocPitch(&device, &pitch, sizeof from[0], 3));
    EXPECT(pitch == 512);
    OK(cudaMemcpy2D(device, pitch, from, sizeof from[0], sizeof from[0], 3, cudaMemcpyDefault));
    OK(cudaMemset2D(device + 4, pitch, 0xff, 4, 2));
    OK(cudaMemcpy2D(to, sizeof to[0], device, pitch, sizeof from[0], 3, cudaMemcpyDeviceToHost));
    EXPECT(to[1][3] == 8 && to[1][4] == -1 && to[1][5] == 0 && to[2][4] == 14);
    OK(cudaFree(device));
}

static void variables()
{
    int values[2] = {100, 200}, got = 0;
    OK(cudaMemcpyToSymbol(factors, values, sizeof values, sizeof(int)));
    shared_total++;
    use_variables<<<1, 1>>>(1, Mixed{2, 30.5}, 4000);
    OK(cudaMemcpyFromSymbol(&got, counter, sizeof got));
    EXPECT(got == 5 + 200 + 1 + 2 + 30 + 4000 && shared_total == 24);
}

static void host_visible()
{
    int *managed, *mapped, *alias, own[32];
    OK(cudaMallocManaged(&managed, 128));
    OK(cudaHostAlloc(&mapped, 128, cudaHostAllocMapped));
    OK(cudaHostRegister(own, sizeof own, cudaHostRegisterMapped));
    managed[3] = 1, mapped[3] = 2;
    for (int &each : own)
        each = 3;
    OK(cudaMemPrefetchAsync(managed, 128, 0));
    twice<<<1, 32>>>(managed + 3, 1);
    managed[20] = 9; /* the kernel does not use it */
    OK(cudaHostGetDevicePointer(&alias, mapped, 0));
    twice<<<1, 32>>>(alias + 3, 1);
    OK(cudaHostGetDevicePointer(&alias, own, 0));
    twice<<<1, 32>>>(alias, 32);
    OK(cudaDeviceSynchronize());
    EXPECT(managed[3] == 2 && mapped[3] == 4 && own[31] == 6);
    OK(cudaMemcpy(own, managed + 20, 4, cudaMemcpyDefault));
    EXPECT(own[0] == 9);

    cudaPointerAttributes attributes;
    OK(cudaPointerGetAttributes(&attributes, managed + 1));
    EXPECT(attributes.type == cudaMemoryTypeManaged);
    OK(cudaHostUnregister(own));
    OK(cudaFreeHost(mapped));
    OK(cudaFree(managed));
}

/* The parts share pages, and each is filled, by a system call too, while the last is in flight. */
static void pipeline()
{
    enum { PART = 1500 };
    int *host, *device;
    cudaStream_t streams[2];
    cudaEvent_t start, stop;
    FILE *zeros = fopen("/dev/zero", "rb");
    setvbuf(zeros, NULL, _IONBF, 0);
    OK(cudaMallocHost(&host, 2 * PART * 4));
    OK(cudaMalloc(&device, 2 * PART * 4));
    OK(cudaEventCreate(&start));
    OK(cudaEventCreate(&stop));
    OK(cudaEventRecord(start));
    for (int s = 0; s < 2; s++) {
        int *part = host + s * PART, *room = device + s * PART;
        EXPECT(fread(part, 4, PART, zeros) == PART);
        part[0] = part[PART - 1] = s + 1;
        OK(cudaStreamCreate(&streams[s]));
        OK(cudaMemcpyAsync(room, part, PART * 4, cudaMemcpyHostToDevice, streams[s]));
        twice<<<12, 128, 0, streams[s]>>>(room, PART);
        OK(cudaMemcpyAsync(part, room, PART * 4, cudaMemcpyDeviceToHost, streams[s]));
    }
    OK(cudaStreamSynchronize(streams[0]));
    EXPECT(host[0] == 2 && host[PART - 1] == 2);
    OK(cudaEventRecord(stop));
    OK(cudaEventSynchronize(stop));
    EXPECT(host[PART] == 4 && host[2 * PART - 1] == 4);
    float milliseconds = 0;
    OK(cudaEventElapsedTime(&milliseconds, start, stop));
    EXPECT(milliseconds > 0);
}

static void questions()
{
    cudaDeviceProp device;
    int blocks = 0, grid = 0, threads = 0, *data;
    OK(cudaGetDeviceProperties(&device, 0));
    EXPECT(device.major == 9 && device.maxThreadsPerBlock == 1024 && device.maxGridSize[1] == 65535);
    EXPECT(device.sharedMemPerBlock == 49152 && device.sharedMemPerBlockOptin == 232448);
    EXPECT(device.deviceOverlap == 1 && device.clockRate > 0);
    cudaFuncAttributes kernel;
    OK(cudaFuncGetAttributes(&kernel, twice));
    EXPECT(kernel.numRegs > 0 && kernel.numRegs <= 32 && kernel.maxThreadsPerBlock == 1024);
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, twice, 256, 0));
    EXPECT(blocks == 8);
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, reverse, 256, 40960));
    EXPECT(blocks == 5);
    OK(cudaOccupancyMaxPotentialBlockSize(&grid, &threads, twice));
    EXPECT(threads == 1024 && grid == 2 * device.multiProcessorCount);

    OK(cudaMallocAsync(&data, 128, 0));
    OK(cudaMemsetAsync(data, 0, 128));
    OK(cudaFuncSetAttribute(reverse, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000));
    reverse<<<1, 32, 100000>>>(data);
    OK(cudaFreeAsync(data, 0));
    OK(cudaGetLastError());
}

static void from_a_thread(int value)
{
    std::vector<int> host(50000, value);
    int *device;
    OK(cudaMalloc(&device, host.size() * 4));
    OK(cudaMemcpy(device, host.data(), host.size() * 4, cudaMemcpyHostToDevice));
    twice<<<1, 32>>>(device + 49999, 1);
    OK(cudaMemcpy(host.data(), device, host.size() * 4, cudaMemcpyDeviceToHost));
    EXPECT(host[49998] == value && host[49999] == 2 * value);
}

int main()
{
    rows();
    variables();
    host_visible();
    pipeline();
    questions();
    std::thread other(from_a_thread, 3);
    from_a_thread(4);
    other.join();

    speak<<<1, 1>>>();
    printf("host\n");
    OK(cudaDeviceSynchronize());
    OK(cudaDeviceReset());
    printf("done\n");
}
