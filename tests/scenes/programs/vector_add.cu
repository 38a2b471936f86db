// A first chapter's program: one block for each element, and a header that came with the book.
// wg: buffer a size=N init=-i
// wg: buffer b size=N init=i*i
// wg: buffer c size=N
// wg: pass add grid=N block=1
// wg: show a b c
#include "../common/book.h"

#define N   10

__global__ void add( int *a, int *b, int *c ) {
    int element = blockIdx.x;
    if (element < N)
        c[element] = a[element] + b[element];
}

int main( void ) {
    int left[N], right[N], sums[N];
    int *dev_a, *dev_b, *dev_c;

    HANDLE_ERROR( cudaMalloc( (void**)&dev_a, N * sizeof(int) ) );
    HANDLE_ERROR( cudaMalloc( (void**)&dev_b, N * sizeof(int) ) );
    HANDLE_ERROR( cudaMalloc( (void**)&dev_c, N * sizeof(int) ) );
    for (int i=0; i<N; i++) { left[i] = -i; right[i] = i * i; }
    HANDLE_ERROR( cudaMemcpy( dev_a, left, sizeof left, cudaMemcpyHostToDevice ) );
    HANDLE_ERROR( cudaMemcpy( dev_b, right, sizeof right, cudaMemcpyHostToDevice ) );

    add<<<N,1>>>( dev_a, dev_b, dev_c );

    HANDLE_ERROR( cudaMemcpy( sums, dev_c, sizeof sums, cudaMemcpyDeviceToHost ) );
    for (int i=0; i<N; i++) printf( "%d\n", sums[i] );
    cudaFree( dev_a ); cudaFree( dev_b ); cudaFree( dev_c );
    return 0;
}
