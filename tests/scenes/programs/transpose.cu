// A blog post's pair of kernels, sized by `const int`, with a checking wrapper for the host.
// wg: buffer idata size=64,64 init=i
// wg: buffer odata size=64,64
// wg: buffer back size=64,64
// wg: pass transposeTiled grid=64/TILE_DIM,64/TILE_DIM block=TILE_DIM,BLOCK_ROWS
// wg: pass transposeNaive grid=64/TILE_DIM,64/TILE_DIM block=TILE_DIM,BLOCK_ROWS bind=idata:odata,odata:back
// wg: show idata odata back
#include <stdio.h>
#include <assert.h>

inline cudaError_t checkCuda(cudaError_t result)
{
#if defined(DEBUG) || defined(_DEBUG)
  if (result != cudaSuccess) fprintf(stderr, "%s\n", cudaGetErrorString(result));
#endif
  return result;
}

const int TILE_DIM = 32;
const int BLOCK_ROWS = 8;

__global__ void transposeNaive(float *odata, const float *idata)
{
  int x = blockIdx.x * TILE_DIM + threadIdx.x, y = blockIdx.y * TILE_DIM + threadIdx.y;
  int width = gridDim.x * TILE_DIM;
  for (int j = 0; j < TILE_DIM; j += BLOCK_ROWS)
    odata[x*width + y+j] = idata[(y+j)*width + x];
}

__global__ void transposeTiled(float *__restrict__ odata, const float *__restrict__ idata)
{
  __shared__ float tile[TILE_DIM][TILE_DIM+1];
  int width = gridDim.x * TILE_DIM, left = blockIdx.x * TILE_DIM, top = blockIdx.y * TILE_DIM;
  assert(blockDim.y == BLOCK_ROWS);
  for (int j = threadIdx.y; j < TILE_DIM; j += BLOCK_ROWS)
    tile[j][threadIdx.x] = idata[(top+j)*width + left + threadIdx.x];
  __syncthreads();
  for (int j = threadIdx.y; j < TILE_DIM; j += BLOCK_ROWS)
    odata[(left+j)*width + top + threadIdx.x] = tile[threadIdx.x][j];
}

int main(int argc, char **argv)
{
  const int nx = 64, ny = 64;
  const int mem_size = nx*ny*sizeof(float);
  dim3 dimGrid(nx/TILE_DIM, ny/TILE_DIM, 1), dimBlock(TILE_DIM, BLOCK_ROWS, 1);
  float *d_idata, *d_tdata;
  if (nx % TILE_DIM) goto error_exit;
  checkCuda( cudaMalloc(&d_idata, mem_size) );
  checkCuda( cudaMalloc(&d_tdata, mem_size) );
  transposeTiled<<<dimGrid, dimBlock>>>(d_tdata, d_idata);
  transposeNaive<<<dimGrid, dimBlock>>>(d_idata, d_tdata);
error_exit:
  return 0;
}
