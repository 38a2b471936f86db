// How threads are numbered and how they work together, against plain loops.
#include "support/lab.h"

TEST(every_thread_of_a_3d_grid_runs_once)
{
    static const char text[] = CUDA(__global__ void k(int *out) {
        int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
        int z = blockIdx.z * blockDim.z + threadIdx.z, width = gridDim.x * blockDim.x;
        out[x + width * (y + z * gridDim.y * blockDim.y)] += x + 1000 * y + 100000 * z;
    });
    for (test_kernel_kind kind = TEST_PLAIN; kind <= TEST_SYNCHRONISING; kind++) {
        int out[6][15][185] = {0};
        test_lab_once(text, kind, &(test_trial){{37, 5, 2}, {5, 3, 3}, .data = out, sizeof out});
        for (int z = 0; z < 6; z++)
            for (int y = 0; y < 15; y++)
                for (int x = 0; x < 185; x++)
                    assert_int_equal(out[z][y][x], x + 1000 * y + 100000 * z);
    }
}

TEST(tiles_in_shared_memory_multiply_matrices)
{
    static const char text[] = CUDA(__global__ void k(int(*m)[48][48]) {
        __shared__ int a[16][16], b[16][16];
        int x = threadIdx.x, y = threadIdx.y, sum = 0;
        for (int t = 0; t < 48; t += 16) {
            a[y][x] = m[0][blockIdx.y * 16 + y][t + x];
            b[y][x] = m[1][t + y][blockIdx.x * 16 + x];
            __syncthreads();
            for (int i = 0; i < 16; i++)
                sum += a[threadIdx.y][i] * b[i][threadIdx.x];
            __syncthreads();
        }
        m[2][blockIdx.y * 16 + threadIdx.y][blockIdx.x * 16 + threadIdx.x] = sum;
    });
    static int m[3][48][48];
    for (int i = 0; i < 2 * 48 * 48; i++)
        m[i % 2][i / 96][i / 2 % 48] = i * 7919 % 101 - 50;
    test_lab_once(text, TEST_SYNCHRONISING, &(test_trial){{3, 3}, {16, 16}, .data = m, sizeof m});
    for (int i = 0; i < 48 * 48; i++) {
        int sum = 0;
        for (int j = 0; j < 48; j++)
            sum += m[0][i / 48][j] * m[1][j][i % 48];
        assert_int_equal(m[2][i / 48][i % 48], sum);
    }
}

TEST(every_extern_shared_array_is_the_dynamic_area)
{
    static const char text[] = CUDA(
        extern __shared__ int outer[];
        namespace n { __shared__ extern int rows[][10]; } template <class T> __device__ T *
        area() {
            extern __shared__ __align__(16) unsigned char bytes[];
            return (T *)bytes;
        } __global__ void k(int *out) {
            extern __shared__ int first[], second[];
            int i = threadIdx.x;
            first[i] = i + blockIdx.x;
            __syncthreads();
            out[blockIdx.x * 100 + i] =
                second[99 - i] + outer[i] + n::rows[i / 10][0] + area<int>()[7];
        });
    int out[300] = {0};
    test_lab_once(text, TEST_SYNCHRONISING, &(test_trial){{3}, {100}, 400, out, sizeof out, 0, 0});
    for (int i = 0; i < 300; i++)
        assert_int_equal(out[i], 99 + i % 100 / 10 * 10 + 7 + 4 * (i / 100));
}

TEST(barriers_count_votes_and_pass_threads_that_have_ended)
{
    static const char text[] = CUDA(__global__ void k(int4 * out) {
        int i = threadIdx.x;
        if (i >= 64)
            return;
        out[i].x = __syncthreads_count(i % 3 == 0);
        out[i].y = __syncthreads_and(i < 64) + 2 * __syncthreads_and(i != 40);
        out[i].z = __syncthreads_or(i == 63) + 2 * __syncthreads_or(i == 64);
    });
    int out[64][4] = {0};
    test_lab_once(text, TEST_SYNCHRONISING,
                  &(test_trial){.block = {1024}, .data = out, sizeof out});
    for (int i = 0; i < 64; i++)
        assert_memory_equal(out[i], ((int[]){22, 1, 1, 0}), sizeof out[i]);
}

TEST(the_volatile_last_warp_reduction_sums)
{
    static const char text[] = CUDA(
        __device__ void last_warp(volatile int *s, int i) {
            s[i] += s[i + 32], s[i] += s[i + 16], s[i] += s[i + 8];
            s[i] += s[i + 4], s[i] += s[i + 2], s[i] += s[i + 1];
        } __global__ void k(int *out) {
            __shared__ int s[128];
            int i = threadIdx.x, flat = blockIdx.x * 128 + i;
            s[i] = flat * flat;
            __syncthreads();
            if (i < 64)
                s[i] += s[i + 64];
            __syncthreads();
            if (i < 32)
                last_warp(s, i);
            if (threadIdx.x == 0)
                atomicAdd(out, s[0]), atomicMax(out + 1, s[0]);
        });
    int out[2] = {0}, sum = 0, last = 0;
    test_lab_once(text, TEST_SYNCHRONISING, &(test_trial){{5}, {128}, .data = out, sizeof out});
    for (int i = 0; i < 640; i++)
        sum += i * i, last += i >= 512 ? i * i : 0;
    assert_int_equal(out[0], sum);
    assert_int_equal(out[1], last);
}

TEST(a_thread_may_wait_for_a_later_one_through_a_flag)
{
    static const char text[] = CUDA(__global__ void k(volatile int *out) {
        if (threadIdx.x == 0) {
            while (!out[0])
                ;
            out[1] = out[0] + 1;
        }
        if (threadIdx.x == 63)
            out[0] = 41;
    });
    int out[2] = {0};
    test_lab_once(text, TEST_SYNCHRONISING, &(test_trial){.block = {64}, .data = out, sizeof out});
    assert_int_equal(out[1], 42);
}

TEST(atomics_lose_no_update)
{
    static const char text[] = CUDA(__global__ void k(int *out) {
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        atomicAdd(out, 3), atomicSub(out + 1, 2), atomicMin(out + 2, -i), atomicMax(out + 3, i);
        atomicOr(out + 4, 1 << i % 20), atomicXor(out + 5, i + 1), atomicAnd(out + 6, ~(i & 12));
        atomicInc((unsigned *)out + 7, 999), atomicDec((unsigned *)out + 8, 999);
        atomicAdd((float *)out + 9, 1);
        atomicAdd((unsigned long long *)out + 5, 1ull << 30);
        for (int seen = 0, old; (old = atomicCAS(out + 12, seen, seen + 1)) != seen && i < 512;)
            seen = old;
    });
    int out[13] = {[6] = 255, [12] = 1};
    test_lab_once(text, TEST_PLAIN, &(test_trial){{256}, {256}, .data = out, sizeof out});
    const int expected[] = {196608, -131072, -65535,     65535, 0xfffff, 65536, 243,
                            536,    464,     0x47800000, 0,     16384,   513};
    for (int i = 0; i < WG_COUNT(expected); i++)
        assert_int_equal(out[i], expected[i]);
}

TEST(device_code_builds_objects_that_outlive_the_launch)
{
    static const char text[] = CUDA(
        struct shape {
            __device__ virtual int area() const = 0;
            __device__ virtual ~shape() {}
        };
        struct square : shape {
            int side;
            __device__ square(int side) : side(side) {}
            __device__ int area() const override { return side * side; }
        };
        __device__ shape * *world; __global__ void k(int *out) {
            if (!world) {
                world = new shape *[2];
                world[0] = new square(3), world[1] = new square(out[0]);
                return;
            }
            out[0] = world[0]->area() + world[1]->area();
            out[1] = malloc(1 << 30) == NULL;
            delete world[0];
            delete[] world;
        });
    test_lab lab;
    test_lab_open(&lab);
    REQUIRE_OK(test_lab_compile(&lab, text, TEST_PLAIN, NULL), lab.error);
    int out[2] = {4};
    for (int launch = 0; launch < 2; launch++)
        REQUIRE_OK(test_lab_run(&lab, &(test_trial){.data = out, sizeof out}), lab.error);
    assert_int_equal(out[0], 25);
    assert_int_equal(out[1], 1);
    test_lab_close(&lab);
}

TEST_MAIN(cmocka_unit_test(every_thread_of_a_3d_grid_runs_once),
          cmocka_unit_test(tiles_in_shared_memory_multiply_matrices),
          cmocka_unit_test(every_extern_shared_array_is_the_dynamic_area),
          cmocka_unit_test(barriers_count_votes_and_pass_threads_that_have_ended),
          cmocka_unit_test(the_volatile_last_warp_reduction_sums),
          cmocka_unit_test(a_thread_may_wait_for_a_later_one_through_a_flag),
          cmocka_unit_test(atomics_lose_no_update),
          cmocka_unit_test(device_code_builds_objects_that_outlive_the_launch))
