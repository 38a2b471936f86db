#include "embed/caller.h"

#include <errno.h>
#include <sys/uio.h>
#include <unistd.h>

#include "device/backend.h"

// Device memory cannot be told for what it is here, but it can be kept from crashing the caller.
bool wg_caller_locate(const unsigned char *memory, size_t bytes, struct CUstream_st *stream,
                      int *gpu, wg_error *error)
{
    (void)bytes, (void)stream;
    *gpu = WG_HOST;
    unsigned char first;
    struct iovec to = {&first, 1}, from = {(unsigned char *)memory, 1};
    return process_vm_readv(getpid(), &to, 1, &from, 1, 0) == 1 || errno != EFAULT ||
           WG_FAIL(error, WG_LACKING, "it is not in host memory, and " WG_BUILT_WITHOUT_CUDA);
}

wg_stream *wg_caller_borrow(wg_stream *ours, struct CUstream_st *theirs)
{
    (void)ours, (void)theirs;
    return NULL;
}

bool wg_caller_return(wg_stream *ours, wg_stream *borrowed, wg_error *error)
{
    (void)ours, (void)borrowed;
    return WG_FAIL(error, WG_LACKING, WG_BUILT_WITHOUT_CUDA);
}
