// The headers that are never read: the host's, and the toolkit's, which a back end includes itself.
#include "scene/source/reader.h"

// A header costs up to a second to compile, so it stays only where a word holds one of its clues.
static const struct {
    const char *start;
    const char *clues[4];
} toolkit[] = {
    {"cooperative_groups", {"cooperative_groups"}},
    {"curand_kernel.h", {"curand"}},
    {"cuda_fp16.h", {"half", "__h"}},
    {"cuda_bf16.h", {"bfloat16"}},
    {"cuda_fp8.h", {"fp8"}},
    {"cuda_pipeline", {"pipeline"}},
    {"mma.h", {"nvcuda", "half"}},
    {"cuComplex.h", {"Complex", "cuC"}},
    {"math_constants.h", {"CUDART_"}},
    {"cub/", {"cub"}},
    {"cuda/", {"cuda"}},
};

static const char *const system_starts[] = {"sys/",
                                            "GL/",
                                            "GLUT/",
                                            "GLFW/",
                                            "OpenGL/",
                                            "glad/",
                                            "SDL",
                                            "X11/",
                                            "thrust/",
                                            "cuda.h",
                                            "cuda_run",
                                            "cuda_gl",
                                            "cuda_prof",
                                            "cuda_device",
                                            "cuda_texture",
                                            "cuda_surface",
                                            "device_launch",
                                            "device_func",
                                            "device_atomic",
                                            "driver_",
                                            "vector_types",
                                            "vector_functions",
                                            "texture_fetch",
                                            "texture_types",
                                            "texture_indirect",
                                            "math_functions",
                                            "builtin_types",
                                            "host_defines",
                                            "sm_",
                                            "crt/",
                                            "cublas",
                                            "cufft",
                                            "curand.h",
                                            "nvToolsExt",
                                            "nvtx3/"};

bool wg_header_is_system(const char *name)
{
    for (int i = 0; i < WG_COUNT(system_starts); i++)
        if (wg_starts_with(name, system_starts[i]))
            return true;
    bool is_standard_cpp = !strpbrk(name, "./");
    return is_standard_cpp ||
           wg_word_among(name, "assert.h conio.h ctype.h errno.h fcntl.h float.h getopt.h "
                               "inttypes.h limits.h malloc.h math.h memory.h omp.h pthread.h "
                               "signal.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h "
                               "string.h strings.h time.h unistd.h windows.h Windows.h");
}

static int toolkit_index(const char *name)
{
    for (int i = 0; i < WG_COUNT(toolkit); i++)
        if (wg_starts_with(name, toolkit[i].start))
            return i;
    return -1;
}

bool wg_header_is_toolkit(const char *name)
{
    return toolkit_index(name) >= 0;
}

bool wg_header_provides(const char *name, const char *word)
{
    int index = toolkit_index(name);
    if (index < 0)
        return false;
    // A folder's clue is its namespace, which `cube` and `cudaTextureObject_t` are not.
    bool whole = wg_ends_with(toolkit[index].start, "/");
    for (const char *const *clue = toolkit[index].clues; *clue; clue++)
        if (whole ? strcmp(word, *clue) == 0 : strstr(word, *clue) != NULL)
            return true;
    return false;
}
