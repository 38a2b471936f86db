// What the kernels of kernels.cuh are given. It comes after records.h.
#ifndef WG_PROBE_CANVAS_H
#define WG_PROBE_CANVAS_H

typedef enum {
    WG_MEASURE_BLOCK,
    WG_MEASURE_WARP,
    WG_MEASURE_LANE,
    WG_MEASURE_SM,
    WG_MEASURE_ORDER,
    WG_MEASURE_TALLY, // its writer's `actual` over `ideal`
    WG_MEASURE_WRITES,
} wg_measure;

// Turns the marks that one launch left into values, and clears them.
typedef struct {
    unsigned *marks;
    float *values;
    const wg_probe_tally *threads;
    const wg_probe_block *blocks;
    wg_measure measure;
    unsigned count, element_bytes, block_threads, block_count;
} wg_resolve_job;

enum { WG_CATEGORY_COLOURS = 251 }; // a prime, so that rows of blocks do not repeat

typedef struct {
    const float *values;
    unsigned char *rgba8;
    const double *range; // the least and the greatest value
    unsigned width, height, picture_width, picture_height;
    float min, max;
    int has_min, has_max; // without `has_max`, the map reaches at least to `max`
    int is_category, replays, is_layer;
    float opacity, progress;
    unsigned char colours[256][4];
} wg_overlay_job;

#endif
