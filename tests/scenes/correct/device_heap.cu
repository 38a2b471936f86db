// Memory from malloc belongs to the thread that asked for it.
// wg: buffer out size=32
// wg: pass scratch grid=1 block=32
__global__ void scratch(int *out)
{
    int count = threadIdx.x + 1;
    int *own = (int *)malloc(count * sizeof(int));
    if (!own)
        return;
    for (int k = 0; k < count; k++)
        own[k] = k * k;
    out[threadIdx.x] = own[count / 2];
    free(own);
}
