// The caller's CUDA memory and streams: cuda/ has these, and no_cuda/ stands in for a build without
// the toolkit.
#pragma once

#include "device/device.h"

enum { WG_HOST = -1 };

// The GPU that holds these bytes, or WG_HOST. It fails for bytes that run past their allocation,
// since reading them would end the caller's CUDA context, and while `stream` is being captured,
// since even an allocation would spoil the graph. It never starts CUDA.
bool wg_caller_locate(const unsigned char *memory, size_t bytes, struct CUstream_st *stream,
                      int *gpu, wg_error *error);

// The caller's stream, for work that `ours`, a stream of a GPU, is to wait for once it is returned.
wg_stream *wg_caller_borrow(wg_stream *ours, struct CUstream_st *theirs);
bool wg_caller_return(wg_stream *ours, wg_stream *borrowed, wg_error *error);
