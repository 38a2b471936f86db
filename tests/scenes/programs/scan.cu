// A work-efficient exclusive scan in one block, padded against bank conflicts by a macro.
// wg: buffer g_idata size=COUNT init=i*7%11
// wg: buffer g_odata size=COUNT
// wg: pass prescan grid=1 block=COUNT/2 shared=(COUNT+COUNT/32)*sizeof(int) bind=n:COUNT
// wg: show g_idata g_odata
#include <cutil_inline.h>

#define LOG_BANKS 5
#define PADDED(index) \
    ((index) + ((index) >> LOG_BANKS))
enum { COUNT = 256 };

extern __shared__ int temp[];

__global__ void prescan(int *g_odata, const int *g_idata, int n)
{
    register int thid = threadIdx.x;
    temp[PADDED(2*thid)] = g_idata[2*thid];
    temp[PADDED(2*thid+1)] = g_idata[2*thid+1];
    for (int stride = 1; stride < n; stride *= 2) {
        __syncthreads();
        int right = 2*stride*(thid+1) - 1;
        if (right < n) temp[PADDED(right)] += temp[PADDED(right - stride)];
    }
    if (thid == 0) temp[PADDED(n - 1)] = 0;
    for (int stride = n/2; stride > 0; stride /= 2) {
        __syncthreads();
        int right = 2*stride*(thid+1) - 1;
        if (right < n) {
            int left = temp[PADDED(right - stride)];
            temp[PADDED(right - stride)] = temp[PADDED(right)];
            temp[PADDED(right)] += left;
        }
    }
    __syncthreads();
    g_odata[2*thid] = temp[PADDED(2*thid)];
    g_odata[2*thid+1] = temp[PADDED(2*thid+1)];
}

int main(int argc, char **argv)
{
    int *d_in, *d_out;
    cutilSafeCall(cudaMalloc((void**) &d_in, sizeof(int) * COUNT));
    cutilSafeCall(cudaMalloc((void**) &d_out, sizeof(int) * COUNT));
    prescan<<< 1, COUNT/2, PADDED(COUNT) * sizeof(int) >>>(d_out, d_in, COUNT);
    cutilExit(argc, argv);
}
