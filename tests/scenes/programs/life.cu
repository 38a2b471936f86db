// A computing centre's tutorial: a ring of ghost cells makes the board a torus. See life.wg.
#include <stdio.h>
#include <stdlib.h>

#define BLOCK_SIZE 8

__global__ void ghostRows(int dim, int *grid)
{
    int id = blockDim.x * blockIdx.x + threadIdx.x + 1, side = dim + 2;
    if (id <= dim) {
        grid[side * (dim + 1) + id] = grid[side + id];
        grid[id] = grid[side * dim + id];
    }
}

__global__ void ghostCols(int dim, int *grid)
{
    int id = blockDim.x * blockIdx.x + threadIdx.x, side = dim + 2;
    if (id < side) {
        grid[id * side + dim + 1] = grid[id * side + 1];
        grid[id * side] = grid[id * side + dim];
    }
}

__global__ void step(int dim, int *grid, int *newGrid)
{
    int ix = blockDim.x * blockIdx.x + threadIdx.x + 1;
    int iy = blockDim.y * blockIdx.y + threadIdx.y + 1;
    if (ix > dim || iy > dim) return;
    int id = iy * (dim + 2) + ix, neighbours = -grid[id];
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            neighbours += grid[id + dy * (dim + 2) + dx];
    newGrid[id] = neighbours == 3 || (neighbours == 2 && grid[id]);
}

int main(int argc, char *argv[])
{
    int dim = 20, *d_grid, *d_newGrid;
    size_t bytes = sizeof(int) * (dim + 2) * (dim + 2);
    cudaMalloc(&d_grid, bytes);
    cudaMalloc(&d_newGrid, bytes);
    int blocks = (int)ceil((dim + 2) / (float)BLOCK_SIZE);
    for (int iter = 0; iter < 100; iter++) {
        ghostRows<<<blocks, BLOCK_SIZE>>>(dim, d_grid);
        ghostCols<<<blocks, BLOCK_SIZE>>>(dim, d_grid);
        step<<<dim3(blocks, blocks), dim3(BLOCK_SIZE, BLOCK_SIZE)>>>(dim, d_grid, d_newGrid);
        int *spare = d_grid; d_grid = d_newGrid; d_newGrid = spare;
    }
}
