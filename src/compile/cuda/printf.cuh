// printf for kernels. CUDA's own writes to the process's stdout without limit. This one leaves its
// arguments in host memory, where output.c formats them, and they outlive a fault.
extern "C" {
__device__ struct {
    volatile unsigned char *records;
    unsigned long long capacity, used, dropped;
} __wg_output;
}

struct __wg_printed {
    unsigned long long bits;
    const char *text = nullptr;
    template <typename T> __device__ __wg_printed(T value) : bits((unsigned long long)value) {}
    __device__ __wg_printed(double value) : bits(__double_as_longlong(value)) {}
    __device__ __wg_printed(float value) : __wg_printed(double(value)) {}
    __device__ __wg_printed(const char *value) : bits((unsigned long long)value), text(value) {}
    __device__ __wg_printed(char *value) : __wg_printed((const char *)value) {}
};

static __device__ int __wg_text_length(const char *text)
{
    int length = 0;
    while (text && length < 4096 && text[length])
        length++;
    return length;
}

// Each argument is '+', its 8 bytes, and its text with a NUL. The first is the format, and a '.'
// ends the record.
extern "C" __device__ __noinline__ void __wg_print(const __wg_printed *arguments, int count)
{
    unsigned long long size = 1;
    for (int i = 0; i < count; i++)
        size += 10 + __wg_text_length(arguments[i].text);
    unsigned long long start = atomicAdd(&__wg_output.used, size);
    if (start + size > __wg_output.capacity) {
        atomicAdd(&__wg_output.dropped, 1);
        return;
    }
    volatile unsigned char *to = __wg_output.records + start;
    for (int i = 0; i < count; i++) {
        *to++ = '+';
        for (int byte = 0; byte < 8; byte++)
            *to++ = arguments[i].bits >> 8 * byte;
        int length = __wg_text_length(arguments[i].text);
#pragma unroll 1
        for (int at = 0; at < length; at++)
            *to++ = arguments[i].text[at];
        *to++ = 0;
    }
    *to = '.';
    __threadfence_system();
}

template <typename... T> __device__ int __wg_printf(const char *format, T... values)
{
    const __wg_printed arguments[] = {format, values...};
    __wg_print(arguments, 1 + sizeof...(T));
    return sizeof...(T);
}

namespace std
{
using ::__wg_printf;
}
#define printf(...) __wg_printf(__VA_ARGS__)
