// A GLUT program that fills a vertex buffer. Its settings share a struct with its GL handles.
// wg: buffer pos size=mesh_width,mesh_height
// wg: param wave.frequency default=4
// wg: param wave.height default=0.5
// wg: pass wave_kernel threads=mesh_width,mesh_height block=8,8
// wg: show pos as=points
#include <GL/glew.h>
#include <GL/freeglut.h>
#include <cuda_gl_interop.h>
#include <string>

const unsigned int mesh_width = 16, mesh_height = 8;
float g_time = 0;

struct Wave {
    float frequency, height;
    GLuint vbo;
    struct cudaGraphicsResource *resource;
    std::string title;
    Wave() : frequency(4), height(0.5f) { glGenBuffers(1, &vbo); }
    void draw() const;
    __device__ float at(float u, float v, float t) const;
} wave;

void Wave::draw() const { glDrawArrays(GL_POINTS, 0, mesh_width * mesh_height); }
__device__ float Wave::at(float u, float v, float t) const { return height * sinf(u*frequency + t) * cosf(v*frequency); }

__device__ float3 operator*(float s, float3 v) { return make_float3(s * v.x, s * v.y, s * v.z); }
__device__ float lerp(float a, float b, float t) { return a + t * (b - a); }

__global__ void wave_kernel(float4 *pos, Wave wave, float time)
{
    unsigned int x = blockIdx.x*blockDim.x + threadIdx.x, y = blockIdx.y*blockDim.y + threadIdx.y;
    float u = lerp(-1, 1, x / (float) mesh_width), v = lerp(-1, 1, y / (float) mesh_height);
    float3 p = 2 * make_float3(u, wave.at(u, v, time), v);
    pos[y*mesh_width + x] = make_float4(p.x, p.y, p.z, 1.0f);
}

void display()
{
    float4 *dptr;
    size_t bytes;
    cudaGraphicsMapResources(1, &wave.resource, 0);
    cudaGraphicsResourceGetMappedPointer((void **)&dptr, &bytes, wave.resource);
    wave_kernel<<<dim3(mesh_width / 8, mesh_height / 8), dim3(8, 8)>>>(dptr, wave, g_time += 0.01f);
    cudaGraphicsUnmapResources(1, &wave.resource, 0);
    wave.draw();
    glutSwapBuffers();
}

int main(int argc, char **argv) { glutInit(&argc, argv); glutDisplayFunc(display); glutMainLoop(); }
