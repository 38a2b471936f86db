// A struct of device operators, one block for each pixel, and a bitmap with its first row at the bottom.
// wg: canvas size=DIM,DIM origin=bottom
// wg: pass kernel grid=DIM,DIM block=1
#include "../common/book.h"
#include "../common/cpu_bitmap.h"

#define DIM 64

struct cuComplex {
    float   re, im;
    __device__ cuComplex( float a, float b ) : re(a), im(b)  {}
    __device__ float norm( void ) { return re * re + im * im; }
    __device__ cuComplex operator*(const cuComplex& z) {
        return cuComplex(re*z.re - im*z.im, re*z.im + im*z.re);
    }
    __device__ cuComplex operator+(const cuComplex& z) { return cuComplex(re+z.re, im+z.im); }
};

__device__ int stays( int x, int y ) {
    cuComplex z(3.0f * x / DIM - 1.5f, 3.0f * y / DIM - 1.5f), c(-0.4f, 0.6f);
    for (int n=0; n<12; n++) {
        z = z * z + c;
        if (z.norm() > 4) return 0;
    }
    return 1;
}

__global__ void kernel( unsigned char *ptr ) {
    int offset = blockIdx.x + blockIdx.y * gridDim.x;
    ptr[offset*4 + 0] = 255 * stays( blockIdx.x, blockIdx.y );
    ptr[offset*4 + 1] = blockIdx.y;
    ptr[offset*4 + 2] = 0;
    ptr[offset*4 + 3] = 255;
}

int main( void ) {
    CPUBitmap bitmap( DIM, DIM );
    unsigned char *dev_bitmap;
    HANDLE_ERROR( cudaMalloc( (void**)&dev_bitmap, bitmap.image_size() ) );
    dim3    grid(DIM,DIM);
    kernel<<<grid,1>>>( dev_bitmap );
    HANDLE_ERROR( cudaMemcpy( bitmap.get_ptr(), dev_bitmap, bitmap.image_size(), cudaMemcpyDeviceToHost ) );
    bitmap.display_and_exit();
}
