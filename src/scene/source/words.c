// The words that C++ and CUDA give a meaning to.
#include "scene/source/tokens.h"

static const struct {
    unsigned traits;
    const char *words;
} vocabulary[] = {
    {WG_WORD_KEYWORD,
     "and asm break case catch const_cast continue default delete do dynamic_cast else false for "
     "goto if namespace new not nullptr operator or private protected public reinterpret_cast "
     "return sizeof static_assert static_cast switch template this throw true try using while xor"},
    {WG_WORD_QUALIFIER,
     "const constexpr explicit extern friend inline mutable register static thread_local typedef "
     "typename virtual volatile __constant__ __device__ __forceinline__ __forceinline __global__ "
     "__grid_constant__ __host__ __inline __inline__ __managed__ __noinline__ __restrict "
     "__restrict__ __shared__"},
    {WG_WORD_ATTRIBUTE, "alignas noexcept __align__ __attribute__ __builtin_align__ "
                        "__cluster_dims__ __declspec __launch_bounds__ __maxnreg__"},
    {WG_WORD_BASIC, "auto bool char char16_t char32_t decltype double float int long short signed "
                    "unsigned void wchar_t"},
    {WG_WORD_RECORD, "class enum struct union"},
    {WG_WORD_TYPE,
     "size_t ptrdiff_t intptr_t uintptr_t int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t "
     "uint64_t uint ushort ulong clock_t dim3 cudaTextureObject_t cudaSurfaceObject_t half half2 "
     "__half __half2 __nv_bfloat16 cuComplex cuFloatComplex cuDoubleComplex"},
    {WG_WORD_TEMPLATE, "const_cast dynamic_cast reinterpret_cast static_cast"},
    {WG_WORD_HOST, "cout cerr cin endl ostream istream ifstream ofstream stringstream FILE stderr "
                   "stdout fopen fprintf throw try rand srand exit"},
    {WG_WORD_SYNCHRONISES,
     "volatile cooperative_groups cub nvcuda this_thread_block this_grid coalesced_threads "
     "__activemask __any __all"},
    {WG_WORD_ALLOCATES, "new malloc"},
};

static bool is_vector_type(const char *word)
{
    size_t length = strlen(word);
    char scalar[16] = "";
    if (length < 2 || length > sizeof scalar || word[length - 1] < '1' || word[length - 1] > '4')
        return false;
    memcpy(scalar, word, length - 1);
    return wg_word_among(scalar, "char uchar short ushort int uint long ulong longlong ulonglong "
                                 "float double");
}

static bool starts_with_any(const char *word, const char *const *starts, int count)
{
    for (int i = 0; i < count; i++)
        if (wg_starts_with(word, starts[i]))
            return true;
    return false;
}

static bool is_warp_or_barrier_call(const char *word)
{
    static const char *const starts[] = {"__sync",  "__shfl",    "__ballot", "__any_",   "__all_",
                                         "__match", "__reduce_", "__uni_",   "__barrier"};
    return starts_with_any(word, starts, WG_COUNT(starts));
}

static bool is_host_call(const char *word)
{
    static const char *const starts[] = {"cudaMalloc", "cudaFree",   "cudaMemcpy",   "cudaMemset",
                                         "cudaEvent",  "cudaStream", "cudaGraphics", "glut",
                                         "glfw",       "GLFW"};
    return starts_with_any(word, starts, WG_COUNT(starts));
}

unsigned wg_word_traits(const char *word)
{
    unsigned traits = 0;
    for (int i = 0; i < WG_COUNT(vocabulary); i++)
        if (wg_word_among(word, vocabulary[i].words))
            traits |= vocabulary[i].traits;
    if (is_vector_type(word) || wg_starts_with(word, "curandState"))
        traits |= WG_WORD_TYPE;
    if (is_warp_or_barrier_call(word))
        traits |= WG_WORD_SYNCHRONISES;
    return is_host_call(word) ? traits | WG_WORD_HOST : traits;
}

bool wg_word_among(const char *word, const char *choices)
{
    size_t length = strlen(word);
    for (const char *at = choices; length && (at = strstr(at, word)); at++)
        if ((at == choices || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}
