// Atomics in shared memory, then in global memory, over a grid-stride loop.
// wg: buffer buffer size=SIZE init=(i*i+i/3)%251
// wg: buffer histo size=256 reset=frame
// wg: pass histo_kernel grid=6 block=256 bind=size:SIZE
// wg: show histo
#include "../common/book.h"

#define SIZE    (20*1024)

__global__ void histo_kernel( unsigned char *buffer, long size, unsigned int *histo ) {
    __shared__  unsigned int counts[256];
    counts[threadIdx.x] = 0;
    __syncthreads();
    for (long i = threadIdx.x + blockIdx.x * blockDim.x; i < size; i += blockDim.x * gridDim.x)
        atomicAdd( &counts[buffer[i]], 1 );
    __syncthreads();
    atomicAdd( &(histo[threadIdx.x]), counts[threadIdx.x] );
}

int main( void ) {
    unsigned char *dev_buffer;
    unsigned int *dev_histo;
    HANDLE_ERROR( cudaMalloc( (void**)&dev_buffer, SIZE ) );
    HANDLE_ERROR( cudaMalloc( (void**)&dev_histo, 256 * sizeof( int ) ) );
    cudaDeviceProp  prop;
    HANDLE_ERROR( cudaGetDeviceProperties( &prop, 0 ) );
    histo_kernel<<<prop.multiProcessorCount*2,256>>>( dev_buffer, SIZE, dev_histo );
}
