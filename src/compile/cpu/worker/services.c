// What device code gets from the CUDA runtime: printf, a heap and a clock.
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

#include "compile/cpu/worker/worker.h"

enum { HEAP_BYTES = 512 << 20 }; // as much as the cuda back end asks for

static atomic_size_t heap_used;

// Once one call has been dropped, so are all that follow: the text has no holes.
WG_PRINTF(1, 0) int wg_cpu_print(const char *format, va_list values)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    wg_mailbox *box = wg_worker_mailbox;
    bool fits = __atomic_load_n(&box->dropped, __ATOMIC_RELAXED) == 0;
    if (fits) {
        pthread_mutex_lock(&lock);
        size_t room = sizeof box->output - box->output_bytes;
        int length = vsnprintf(box->output + box->output_bytes, room, format, values);
        fits = length >= 0 && (size_t)length < room;
        box->output_bytes += fits ? (size_t)length : 0;
        pthread_mutex_unlock(&lock);
    }
    if (!fits)
        __atomic_fetch_add(&box->dropped, 1, __ATOMIC_RELAXED);
    return 0;
}

void *wg_cpu_malloc(unsigned long bytes)
{
    void *memory = bytes <= HEAP_BYTES ? malloc(bytes) : NULL;
    size_t taken = malloc_usable_size(memory);
    if (atomic_fetch_add(&heap_used, taken) + taken <= HEAP_BYTES)
        return memory;
    wg_cpu_free(memory);
    return NULL;
}

void wg_cpu_free(void *memory)
{
    heap_used -= malloc_usable_size(memory);
    free(memory);
}

unsigned long long wg_cpu_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (unsigned long long)now.tv_sec * 1000000000 + (unsigned long long)now.tv_nsec;
}
