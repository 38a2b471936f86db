// warpglass: look at device memory.
#ifndef WARPGLASS_H
#define WARPGLASS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    WG_FLOAT32,
    WG_FLOAT64,
    WG_FLOAT16,
    WG_UINT8,
    WG_INT8,
    WG_UINT16,
    WG_INT16,
    WG_UINT32,
    WG_INT32,
    WG_UINT64,
    WG_INT64,
    WG_BOOL,
} wg_scalar;

// Up to three dimensions of elements, x fastest, in host or device memory. It owns nothing.
// A field left at zero takes its default.
typedef struct {
    void *data;
    int width;
    int height;       // default 1
    int depth;        // default 1
    wg_scalar scalar; // default WG_FLOAT32
    int channels;     // scalars in an element; default 1
    size_t pitch;     // bytes from row to row; default: no padding
    size_t stride;    // bytes from element to element; default: no padding
    bool planar;      // each channel is a whole array of its own, one after the other
    bool bgr;         // the first three channels are blue, green, red
    bool bottom_up;   // row 0 is the bottom of the picture
} wg_array;

#endif
