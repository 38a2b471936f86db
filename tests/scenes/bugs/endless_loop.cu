// The step is 1 / 2, which is 0. The watch on the clock is there only to spare a shared GPU.
// wg: buffer out size=32
// wg: pass climb grid=1 block=32 bind=one:1
__global__ void climb(float *out, int one)
{
    long long give_up = clock64() + 8000000000LL;
    float height = 0;
    while (height < 10 && clock64() < give_up) // finds: timeout
        height += one / 2;                     // finds: timeout
    out[threadIdx.x] = height;
}
