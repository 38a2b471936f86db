// A textbook's tiled product, on a width that is no multiple of the tile.
// wg: param Width value=40
// wg: buffer M size=40,40 init=(x+2*y)%7-3
// wg: buffer N size=40,40 init=(3*x+y)%5-2
// wg: buffer P size=40,40
// wg: pass MatrixMulKernel threads=40,40 block=TILE_WIDTH,TILE_WIDTH
// wg: show M N P
#include <cuda.h>
#include <iostream>
#define TILE_WIDTH 16

__global__ void MatrixMulKernel(float* M, float* N, float* P, int Width) {
    __shared__ float Ms[TILE_WIDTH][TILE_WIDTH], Ns[TILE_WIDTH][TILE_WIDTH];
    int tx = threadIdx.x, ty = threadIdx.y;
    int Row = blockIdx.y * TILE_WIDTH + ty, Col = blockIdx.x * TILE_WIDTH + tx;
    float total = 0;
    for (int phase = 0; phase < ceil(Width / (float)TILE_WIDTH); ++phase) {
        int start = phase * TILE_WIDTH;
        Ms[ty][tx] = Row < Width && start + tx < Width ? M[Row * Width + start + tx] : 0;
        Ns[ty][tx] = Col < Width && start + ty < Width ? N[(start + ty) * Width + Col] : 0;
        __syncthreads();
#pragma unroll TILE_WIDTH
        for (int k = 0; k < TILE_WIDTH; ++k)
            total += Ms[ty][k] * Ns[k][tx];
        __syncthreads();
    }
    if (Row < Width && Col < Width) P[Row * Width + Col] = total;
}

int main() {
    int Width = 40, size = Width * Width * sizeof(float);
    float *d_M, *d_N, *d_P;
    cudaMalloc((void**)&d_M, size); cudaMalloc((void**)&d_N, size); cudaMalloc((void**)&d_P, size);
    dim3 dimGrid(3, 3), dimBlock(TILE_WIDTH, TILE_WIDTH);
    MatrixMulKernel<<<dimGrid, dimBlock>>>(d_M, d_N, d_P, Width);
    std::cout << cudaGetErrorString(cudaDeviceSynchronize()) << std::endl;
}
