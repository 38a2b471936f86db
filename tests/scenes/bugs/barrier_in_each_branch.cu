// Half of the block waits at one barrier, and half at another.
// wg: buffer low size=64
// wg: buffer high size=64
// wg: pass halves grid=1 block=128
__global__ void halves(int *low, float *high)
{
    if (threadIdx.x < 64) {
        low[threadIdx.x] = 1;
        __syncthreads(); // finds: barrier
        low[threadIdx.x] += 2;
    } else {
        high[threadIdx.x - 64] = 3;
        __syncthreads(); // finds: barrier
        high[threadIdx.x - 64] *= 4;
    }
}
