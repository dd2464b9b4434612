/* Right programs: what one thread can say in C++. The maths library is printed to fewer digits than
 * its approximate instructions, and the products that ptxas fuses with sums, can disturb. */
#include "course.h"

#include <cassert>
#include <cmath>

template <class T> __global__ void library(const T *in, T *out)
{
    T x = in[threadIdx.x] * (T)0.37 + (T)0.21;
    T all[] = {sin(x), cos(x), tan(x), sin(x * 1048576), exp(x), exp2(x), expm1(x), log(x), log2(x),
               log10(x), log1p(x), pow(x, (T)2.5), sqrt(x), rsqrt(x), cbrt(x), atan(x),
               atan2(x, (T)-2), asin(x / 5), acos(x / 5), sinh(x), cosh(x), tanh(x), erf(x),
               tgamma(x), hypot(x, (T)3), fmod(x * 9, (T)2), floor(-x), ceil(x), round(x), ldexp(x, 5)};
    for (int i = 0; i < 30; i++)
        out[i * blockDim.x + threadIdx.x] = all[i];
}

template <class T> void print_library(const char *format)
{
    T *out = zeros<T>(30 * 4);
    library<<<1, 4>>>(filled<T>(4, 1), out);
    for (int i = 0; i < 30; i++)
        list(format, out + 4 * i, 4);
}

void maths_float()
{
    print_library<float>("%.4g");
}

void maths_double()
{
    print_library<double>("%.11g");
}

__global__ void fast(const float *in, float *out)
{
    float x = *in * 0.7f;
    out[0] = __sinf(x), out[1] = __cosf(x), out[2] = __expf(x), out[3] = __logf(x);
    out[4] = __powf(x, 3), out[5] = __fdividef(1, x), out[6] = __saturatef(x * 2), out[7] = __tanf(x);
}

void maths_intrinsics()
{
    float *out = zeros<float>(8);
    fast<<<1, 1>>>(filled<float>(1, 1), out);
    list("%.4g", out, 8);
}

__global__ void bits(const int *in, long long *out)
{
    int x = *in * -123456789;
    long long y = x * 987654321ll;
    long long all[] = {__popc(x), __clz(-x), __ffs(x * 8), __brev(x), __popcll(y), __clzll(-y),
                       __mulhi(x, x), __mul24(x, 77), __byte_perm(x, 5, 0x4123), x / 7, x % 7,
                       y / (x + 9), y % (x + 9), x >> 5, (unsigned)x >> 5, abs(x), (short)x, (signed char)x};
    memcpy(out, all, sizeof all);
}

void integer_intrinsics()
{
    long long *out = zeros<long long>(18);
    bits<<<1, 1>>>(filled<int>(1, 1), out);
    list("%lld", out, 18);
}

__global__ void trapezoids(double *out, int steps)
{
    double sum = 0;
    for (int i = thread(); i < steps; i += blockDim.x) {
        double x = (i + 0.5) / steps;
        sum += 4 / fma(x, x, 1.0);
    }
    out[thread()] = sum / steps;
}

void pi_in_doubles()
{
    double *out = zeros<double>(8);
    trapezoids<<<1, 8>>>(out, 1000);
    list("%a", out, 8);
}

__global__ void escape(unsigned char *image)
{
    float cx = fmaf(threadIdx.x, 0.0625f, -2), cy = fmaf(blockIdx.x, 0.0625f, -1), x = 0, y = 0;
    int n = 0;
    for (; n < 200 && fmaf(x, x, y * y) < 4; n++) {
        float next = fmaf(x, x, fmaf(-y, y, cx));
        y = fmaf(2 * x, y, cy), x = next;
    }
    image[thread()] = n;
}

void mandelbrot()
{
    unsigned char *image = zeros<unsigned char>(48 * 32);
    escape<<<32, 48>>>(image);
    show(image, 48 * 32);
}

__device__ __noinline__ void divide(int a, int b, int *quotient, int &rest)
{
    *quotient = a / b, rest = a % b;
}

__global__ void calls(int *data)
{
    __shared__ int shared[64];
    int t = threadIdx.x, local;
    if (t % 3)
        divide(t * 100, data[t] + 1, &shared[t], local);
    else
        divide(t * 50, data[t] + 2, &local, shared[t]);
    divide(shared[t] + local, 3, &data[t], local);
}

void device_functions()
{
    int *data = filled<int>(64, 1);
    calls<<<1, 64>>>(data);
    show(data, 64);
}

__host__ __device__ int fibonacci(int n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

__global__ void recurse(int *data)
{
    data[thread()] = fibonacci(data[thread()]);
}

void recursion()
{
    int *data = filled<int>(40, 1);
    recurse<<<1, 40>>>(data);
    list("%d", data, 40);
}

__device__ int twice(int x) { return 2 * x; }
__device__ int square(int x) { return x * x; }
__device__ int negate(int x) { return -x; }
__device__ int (*operations[])(int) = {twice, square, negate};

__global__ void through_pointers(int *data)
{
    data[thread()] = operations[thread() % 3](data[thread()]);
}

void function_pointers()
{
    int *data = filled<int>(12, 1);
    through_pointers<<<1, 12>>>(data);
    list("%d", data, 12);
}

struct Body {
    char kind;
    double mass;
    float3 at;
    short charges[3];
};

__device__ __noinline__ Body moved(Body body, float3 by)
{
    body.at.x += by.x, body.at.z -= by.z, body.mass *= 2, body.charges[body.kind % 3]--;
    return body;
}

__global__ void move_all(char shift, Body first, bool twice, Body *out)
{
    first.kind += shift + threadIdx.x;
    out[threadIdx.x] = moved(first, make_float3(threadIdx.x, 0, twice ? 2 : 1));
}

void structs()
{
    Body *out, host[3];
    cudaMalloc(&out, sizeof host);
    move_all<<<1, 3>>>(-2, {'c', 1.5, {1, 2, 3}, {-4, 5, 6}}, true, out);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    for (Body &b : host)
        printf("%c %g %g %g %g %d %d %d\n", b.kind, b.mass, b.at.x, b.at.y, b.at.z, b.charges[0],
               b.charges[1], b.charges[2]);
}

struct Padded {
    char tag;
    int value;
    double weight;
};

__global__ void set_fields(Padded *all)
{
    all[thread()].tag = 1, all[thread()].value = thread(), all[thread()].weight = 0.5;
}

__global__ void copy_whole(const Padded *in, Padded *out)
{
    out[thread()] = in[7 - thread()];
}

void struct_with_padding()
{
    Padded *a, *b, host[8];
    cudaMalloc(&a, sizeof host), cudaMalloc(&b, sizeof host);
    set_fields<<<1, 8>>>(a);
    copy_whole<<<1, 8>>>(a, b);
    cudaMemcpy(host, b, sizeof host, cudaMemcpyDeviceToHost);
    printf("%d %d %g\n", host[2].tag, host[2].value, host[2].weight);
}

struct Shape {
    __device__ virtual int area(int side) const { return side * side; }
};

struct Triangle : Shape {
    __device__ int area(int side) const override { return side * side / 2; }
};

__global__ void areas(int *data)
{
    Shape square;
    Triangle triangle;
    Shape *volatile shape = thread() % 2 ? &square : &triangle;
    data[thread()] = shape->area(data[thread()]);
}

void virtual_methods()
{
    int *data = filled<int>(8, 1);
    areas<<<1, 8>>>(data);
    list("%d", data, 8);
}

namespace lab {
template <class T> struct Scale {
    T by;
    __device__ T operator()(T x) const { return x * by; }
};

template <int EACH, class T, class F> __global__ void transform(T *data, F f)
{
#pragma unroll
    for (int i = 0; i < EACH; i++)
        data[thread() * EACH + i] = f(data[thread() * EACH + i]);
}
}

void templates()
{
    short *s = filled<short>(12, 1);
    double *d = filled<double>(12, 2);
    lab::transform<4><<<1, 3>>>(s, lab::Scale<short>{-5000});
    lab::transform<2><<<2, 3>>>(d, lab::Scale<double>{0.1});
    list("%d", s, 12), list("%.17g", d, 12);
}

__global__ void swizzle(const float4 *__restrict__ in, uchar4 *pixels, double2 *pairs)
{
    float4 v = __ldg(&in[thread()]);
    uchar4 p = pixels[thread()];
    pixels[thread()] = make_uchar4(p.w * 40, p.z + v.x, p.y, 255 - p.x);
    pairs[thread()] = make_double2(v.x + v.w, v.y * v.z);
}

void vectors()
{
    unsigned char *pixels = filled<unsigned char>(160, 1);
    double *pairs = zeros<double>(80);
    swizzle<<<1, 40>>>((float4 *)filled<float>(160, 2), (uchar4 *)pixels, (double2 *)pairs);
    show(pixels, 160), show(pairs, 80);
}

__global__ void median(const int *in, int *out, int window)
{
    int sorted[15];
    for (int i = 0; i < window; i++) {
        int j = i, v = in[thread() + i];
        for (; j > 0 && sorted[j - 1] > v; j--)
            sorted[j] = sorted[j - 1];
        sorted[j] = v;
    }
    out[thread()] = sorted[window / 2];
}

void local_arrays()
{
    int *out = zeros<int>(96);
    median<<<2, 48>>>(filled<int>(110, 1), out, 5);
    show(out, 96);
}

__global__ void choose(int *data)
{
    int &v = data[thread()];
    switch (v) {
    case 0: v = thread() * 3; break;
    case 1: v = 100 / (thread() + 1);
    case 2: v += 7; break;
    case 3: return;
    case 4: while (v < thread()) v *= 3; break;
    case 5: v = __popc(thread()); break;
    case 6: v = -thread(); break;
    case 7: v = thread() % 5; break;
    default: v ^= 21;
    }
}

void switch_statement()
{
    int *data = filled<int>(40, 1);
    choose<<<1, 40>>>(data);
    list("%d", data, 40);
}

__global__ void speak(const char *word)
{
    assert(blockDim.x == 3);
    printf("thread %d of %u\n", threadIdx.x, blockDim.x);
    if (threadIdx.x == 2) {
        printf("%5d|%-5d|%05d|%+d|%#x|%o|%c|%%|%hd\n", -1, 2, 3, 4, 255, 8, 'z', (short)-3);
        printf("%lld %llu %ld|%f %.2e %g %8.3f\n", -1ll << 40, ~0ull, 5l, 1.5f, 12345.678, 1e-5, -2.0);
        printf("%s|%8s|%.3s|нить\n", "literal", word, word);
    }
}

void device_printf()
{
    char *word = zeros<char>(8);
    cudaMemcpy(word, "warps", 6, cudaMemcpyHostToDevice);
    speak<<<1, 3>>>(word);
}

__global__ void two_arrays(int *out)
{
    extern __shared__ double pool[];
    __shared__ char fixed[3];
    int t = threadIdx.x, n = blockDim.x, *second = (int *)&pool[n];
    pool[t] = t * 1.5, second[t] = t * t;
    if (t < 3)
        fixed[t] = t + 1;
    __syncthreads();
    out[thread()] = pool[n - 1 - t] * fixed[t % 3] + second[(t + 1) % n];
}

void dynamic_shared()
{
    int *out = zeros<int>(140);
    two_arrays<<<2, 70, 70 * (sizeof(double) + sizeof(int))>>>(out);
    show(out, 140);
}

__global__ void own_memory(int *out)
{
    int count = thread() + 1, *row = (int *)malloc(count * sizeof(int)), *sum = new int(0);
    for (int i = 0; i < count; i++)
        row[i] = i * i;
    for (int i = 0; i < count; i += 2)
        *sum += row[i];
    out[thread()] = *sum;
    free(row);
    delete sum;
}

void device_malloc()
{
    int *out = zeros<int>(10);
    own_memory<<<2, 5>>>(out);
    list("%d", out, 10);
}

int main(int argc, char **argv)
{
    RUN(maths_float);
    RUN(maths_double);
    RUN(maths_intrinsics);
    RUN(integer_intrinsics);
    RUN(pi_in_doubles);
    RUN(mandelbrot);
    RUN(device_functions);
    RUN(recursion);
    RUN(structs);
    RUN(struct_with_padding);
    RUN(templates);
    RUN(vectors);
    RUN(local_arrays);
    RUN(switch_statement);
    RUN(device_printf);
    RUN(dynamic_shared);
    RUN(device_malloc);
    RUN(function_pointers);
    RUN(virtual_methods);
}
