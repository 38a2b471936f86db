// A Windows project from a Chinese blog: a byte-order mark, CRLF, and the editor's spaced chevrons.
// wg: buffer input size=W,H init=(x*5+y*y)%19
// wg: buffer output size=W,H
// wg: buffer mask values=1,2,1,0,3,0,-1,-2,-1
// wg: pass image::convolve<1> threads=W,H
// wg: show input output
#include "stdafx.h"
#include "cuda_runtime.h"
#include "device_launch_parameters.h"
#pragma comment(lib, "cudart.lib")

#define W 30	// 图像宽度
#define H 18	// 图像高度

__constant__ int mask[3][3];	/* 卷积核，放在常量内存 */

namespace image {
	// 自己的 clamp，不应与别的冲突
	__device__ int clamp(int v, int lo, int hi) { return max(lo, min(v, hi)); }

	template <int R>
	__global__ void convolve(const int* input, int* output)
	{
		int x = blockIdx.x * blockDim.x + threadIdx.x;
		int y = blockIdx.y * blockDim.y + threadIdx.y;
		if (x >= W || y >= H) return;	// 越界
		int sum = 0;
		for (int j = -R; j <= R; j++)
			for (int i = -R; i <= R; i++)
				sum += mask[j + R][i + R] * input[clamp(y + j, 0, H - 1) * W + clamp(x + i, 0, W - 1)];
		output[y * W + x] = sum;
	}
}

int _tmain(int argc, _TCHAR* argv[])
{
	int *dev_in = 0, *dev_out = 0;
	cudaMalloc((void**)&dev_in, W * H * sizeof(int));
	cudaMalloc((void**)&dev_out, W * H * sizeof(int));
	image::convolve<1> << <dim3(2, 2), dim3(16, 16) >> > (dev_in, dev_out);
	system("pause");
}
