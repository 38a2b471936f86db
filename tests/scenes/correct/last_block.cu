// A fence and a counter order the blocks, which is not checked.
// wg: buffer parts size=8
// wg: buffer done size=1 reset=frame
// wg: buffer total size=1
// wg: pass sum grid=8 block=32
__global__ void sum(int *parts, unsigned *done, int *total)
{
    if (threadIdx.x != 0)
        return;
    parts[blockIdx.x] = blockIdx.x + 1;
    __threadfence();
    if (atomicAdd(done, 1u) != gridDim.x - 1)
        return;
    int all = 0;
    for (int k = 0; k < gridDim.x; k++)
        all += parts[k];
    *total = all;
}
