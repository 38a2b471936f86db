// The launch asks for 64 bytes of shared memory, and means 64 floats.
// wg: buffer data size=64 init=i
// wg: pass mirror grid=1 block=64 shared=64
__global__ void mirror(float *data)
{
    extern __shared__ float staged[];
    float value = data[threadIdx.x];
    staged[threadIdx.x] = value; // finds: out_of_bounds
    __syncthreads();
    data[threadIdx.x] = staged[15 - threadIdx.x % 16];
}
