// Two kernels in a loop, reading through old textures whose buffers change places.
// wg: buffer heaters type=float size=DIM,DIM init="x == 8 && y > 4 ? 1 : x == 20 && y == 20 ? 0.25f : 0"
// wg: buffer now size=DIM,DIM
// wg: buffer next size=DIM,DIM
// wg: texture texHeaters from=heaters
// wg: texture texIn from=now
// wg: pass stamp_kernel grid=DIM/16,DIM/16 block=16,16 bind=iptr:now
// wg: pass spread_kernel grid=DIM/16,DIM/16 block=16,16 bind=dst:next
// wg: loop stamp_kernel spread_kernel repeat=5 swap=now,next
// wg: show now
#include "../common/book.h"
#include "../common/cpu_anim.h"

#define DIM 32
#define SPEED   0.25f

texture<float>    texHeaters;
texture<float,2>  texIn;

__global__ void stamp_kernel( float *iptr ) {
    int offset = threadIdx.x + blockIdx.x * blockDim.x + (threadIdx.y + blockIdx.y * blockDim.y) * DIM;
    float heat = tex1Dfetch(texHeaters,offset);
    if (heat != 0) iptr[offset] = heat;
}

__global__ void spread_kernel( float *dst ) {
    int x = threadIdx.x + blockIdx.x * blockDim.x;
    int y = threadIdx.y + blockIdx.y * blockDim.y;
    float here = tex2D(texIn,x,y);
    float around = tex2D(texIn,x-1,y) + tex2D(texIn,x+1,y) + tex2D(texIn,x,y-1) + tex2D(texIn,x,y+1);
    dst[x + y * DIM] = here + SPEED * (around - 4 * here);
}

struct DataBlock {
    float           *dev_now, *dev_next, *dev_heaters;
    CPUAnimBitmap   *bitmap;
    cudaEvent_t     start, stop;
};

void anim_gpu( DataBlock *d, int ticks ) {
    dim3    blocks(DIM/16,DIM/16), threads(16,16);
    for (int i=0; i<5; i++) {
        cudaBindTexture2D( NULL, texIn, d->dev_now, cudaCreateChannelDesc<float>(), DIM, DIM, sizeof(float) * DIM );
        stamp_kernel<<<blocks,threads>>>( d->dev_now );
        spread_kernel<<<blocks,threads>>>( d->dev_next );
        swap( d->dev_now, d->dev_next );
    }
}

int main( void ) {
    DataBlock   data;
    CPUAnimBitmap bitmap( DIM, DIM, &data );
    HANDLE_ERROR( cudaMalloc( (void**)&data.dev_now, DIM * DIM * sizeof(float) ) );
    HANDLE_ERROR( cudaMalloc( (void**)&data.dev_next, DIM * DIM * sizeof(float) ) );
    HANDLE_ERROR( cudaMalloc( (void**)&data.dev_heaters, DIM * DIM * sizeof(float) ) );
    HANDLE_ERROR( cudaBindTexture( NULL, texHeaters, data.dev_heaters, DIM * DIM * sizeof(float) ) );
    bitmap.anim_and_exit( (void (*)(void*,int))anim_gpu, NULL );
}
