// An array of structs in constant memory, which the host would have filled with rand().
// wg: canvas size=DIM,DIM
// wg: buffer s init.x=i*9-20 init.y=i*i*2-18 init.z=i%3*5 init.radius=6.5f+i init.shade=(i+1)/6.f
// wg: pass kernel grid=DIM/16,DIM/16 block=16,16
#include "cuda.h"
#include "../common/book.h"
#include "../common/cpu_bitmap.h"

#define DIM 64
#define SPHERES 6
#define FAR_AWAY 2e10f
#define rnd( x ) (x * rand() / RAND_MAX)

struct Sphere {
    float   shade;
    float   radius;
    float   x,y,z;
    __device__ float depth( float ox, float oy, float *facing ) {
        float left = radius*radius - (ox-x)*(ox-x) - (oy-y)*(oy-y);
        if (left <= 0) return -FAR_AWAY;
        *facing = sqrtf( left ) / radius;
        return z + sqrtf( left );
    }
};

__constant__ Sphere s[SPHERES];

__global__ void kernel( unsigned char *ptr ) {
    int x = threadIdx.x + blockIdx.x * blockDim.x;
    int y = threadIdx.y + blockIdx.y * blockDim.y;
    float nearest = -FAR_AWAY, light = 0;
    for(int i=0; i<SPHERES; i++) {
        float facing, t = s[i].depth( x - DIM/2, y - DIM/2, &facing );
        if (t > nearest) { nearest = t; light = s[i].shade * facing; }
    }
    unsigned char *pixel = ptr + 4 * (x + y * blockDim.x * gridDim.x);
    pixel[0] = pixel[1] = pixel[2] = (int)(light * 255);
    pixel[3] = 255;
}

int main( void ) {
    CPUBitmap bitmap( DIM, DIM );
    unsigned char *dev_bitmap;
    HANDLE_ERROR( cudaMalloc( (void**)&dev_bitmap, bitmap.image_size() ) );
    Sphere *made = (Sphere*)malloc( sizeof(Sphere) * SPHERES );
    for (int i=0; i<SPHERES; i++) made[i].radius = rnd( 10.0f );
    HANDLE_ERROR( cudaMemcpyToSymbol( s, made, sizeof(Sphere) * SPHERES) );
    dim3    grids(DIM/16,DIM/16), threads(16,16);
    kernel<<<grids,threads>>>( dev_bitmap );
    bitmap.display_and_exit();
}
