// A course's lab: packed RGB in, grey out, with the course's own library around it.
// wg: buffer Pin format=rgb8 file=colours.ppm
// wg: buffer Pout size=Pin_width,Pin_height format=gray8
// wg: pass colorToGrey threads=Pin_width,Pin_height bind=width:Pin_width,height:Pin_height
// wg: show Pin Pout
#include <wb.h>
#include <opencv2/opencv.hpp>
using namespace cv;

#define CHANNELS 3

__global__
void colorToGrey(unsigned char * Pout, unsigned char * Pin, int width, int height) {
  int Col = threadIdx.x + blockIdx.x * blockDim.x;
  int Row = threadIdx.y + blockIdx.y * blockDim.y;
  if (Col < width && Row < height) {
    const unsigned char *rgb = Pin + (Row * width + Col) * CHANNELS;
    Pout[Row * width + Col] = (54 * rgb[0] + 183 * rgb[1] + 19 * rgb[2]) >> 8;
  }
}

int main(int argc, char *argv[]) {
  Mat image = imread(argv[1]);
  int width = image.cols, height = image.rows;
  unsigned char *d_in, *d_out;
  cudaMalloc((void **)&d_in, width * height * CHANNELS);
  cudaMalloc((void **)&d_out, width * height);
  wbTime_start(Compute, "Converting");
  colorToGrey<<<dim3(ceil(width / 16.0), ceil(height / 16.0), 1), dim3(16, 16, 1)>>>(d_out, d_in, width, height);
  wbTime_stop(Compute, "Converting");
}
