// The elements and texels behind the reads that an inspection recorded.
#include <math.h>

#include "xray/state.h"

enum { BUCKETS = 1 << 17, MOST_READS = BUCKETS / 2 };

typedef struct {
    wg_xray *xray;
    int *buckets; // 1 + the position of a read in the report
    wg_place places[WG_PROBE_SITES];
} read_list;

static bool same_read(const wg_read *a, const wg_read *b)
{
    return a->index == b->index && a->array == b->array && a->is_texture == b->is_texture &&
           wg_place_compare(a->place, b->place) == 0;
}

static void add(read_list *list, wg_read read, unsigned site)
{
    wg_inspection *inspection = &list->xray->report.inspection;
    if (!list->places[site].file)
        list->places[site] = wg_xray_place(list->xray, site);
    read.place = list->places[site];
    size_t bucket = (read.index * 2654435761U + (size_t)read.place.line * 40503U) % BUCKETS;
    for (; list->buckets[bucket]; bucket = (bucket + 1) % BUCKETS)
        if (same_read(&inspection->reads.items[list->buckets[bucket] - 1], &read))
            return;
    if (inspection->reads.count == MOST_READS) {
        inspection->reads_left_out++;
        return;
    }
    WG_ARENA_PUSH(&list->xray->arena, inspection->reads, read);
    list->buckets[bucket] = inspection->reads.count;
}

static void add_memory(read_list *list, const wg_probe_read *record)
{
    wg_array array = wg_xray_array(list->xray, record->array);
    wg_read read = {.name = wg_xray_array_name(list->xray, record->array), .array = record->array};
    size_t first = record->offset / array.stride * array.stride;
    for (size_t at = first; at < record->offset + record->bytes; at += array.stride) {
        read.index = wg_element_at_offset(&array, at);
        add(list, read, record->site);
    }
}

// The texel that stands for `texel`, or -1 for the border.
static int addressed(double texel, int size, wg_address address)
{
    if (address == WG_ADDRESS_WRAP)
        return (int)(texel - floor(texel / size) * size) % size;
    if (address == WG_ADDRESS_MIRROR) {
        int turn = addressed(texel, 2 * size, WG_ADDRESS_WRAP);
        return turn < size ? turn : 2 * size - 1 - turn;
    }
    if (address == WG_ADDRESS_BORDER && (texel < 0 || texel >= size))
        return -1;
    return (int)fmin(fmax(texel, 0), size - 1);
}

// The one or two texels along an axis that have a share in a sample. Gives how many.
static int footprint(const wg_sampler *sampler, int axis, int size, float coordinate, int texels[2])
{
    double at = fabsf(coordinate) < 1e9F ? coordinate : 0;
    at *= sampler->texel_coords ? 1 : size;
    if (sampler->filter == WG_FILTER_LINEAR)
        at = round((at - 0.5) * 256) / 256; // the hardware's weights have 8 bits
    int wanted = sampler->filter == WG_FILTER_LINEAR && at != floor(at) ? 2 : 1, count = 0;
    for (int i = 0; i < wanted; i++) {
        texels[count] = addressed(floor(at) + i, size, sampler->address[axis]);
        count += texels[count] >= 0;
    }
    return count;
}

static void add_sample(read_list *list, wg_read read, const wg_probe_read *record)
{
    const char *note;
    const wg_engine *engine = list->xray->engine;
    wg_sampler sampler = wg_engine_sampler(engine, read.array, &note);
    wg_array array = wg_array_resolve(wg_engine_texels(engine, read.array));
    int size[3] = {array.width, array.height, array.depth}, texels[3][2] = {{0}};
    int counts[3] = {1, 1, 1};
    for (int axis = 0; axis < 3 && axis < (int)record->bytes; axis++)
        counts[axis] = footprint(&sampler, axis, size[axis], record->at[axis], texels[axis]);
    for (int z = 0; z < counts[2]; z++)
        for (int y = 0; y < counts[1]; y++)
            for (int x = 0; x < counts[0]; x++) {
                size_t row = (size_t)texels[1][y] + (size_t)texels[2][z] * (size_t)size[1];
                read.index = (size_t)texels[0][x] + row * (size_t)size[0];
                add(list, read, record->site);
            }
}

static void add_texels(read_list *list, const wg_probe_read *record)
{
    wg_xray *xray = list->xray;
    for (int i = 0; i < xray->plan->textures.count; i++) {
        if (wg_engine_texture_handle(xray->engine, i) != record->texture)
            continue;
        wg_array texels = wg_engine_texels(xray->engine, i);
        wg_read read = {.name = wg_arena_strdup(&xray->arena, xray->plan->textures.items[i].name),
                        .is_texture = true,
                        .array = i,
                        .index = record->offset};
        if (record->source == WG_PROBE_SAMPLE)
            add_sample(list, read, record);
        else if (read.index < wg_array_count(&texels))
            add(list, read, record->site);
    }
}

void wg_reads_collect(wg_xray *xray, const wg_probe_trace *trace)
{
    read_list *list = WG_NEW(read_list, 1);
    list->xray = xray;
    list->buckets = WG_NEW(int, BUCKETS);
    unsigned kept = WG_MIN(trace->read_count, WG_PROBE_READS);
    xray->report.inspection.reads_left_out = trace->read_count - kept;
    for (const wg_probe_read *record = trace->reads; record < trace->reads + kept; record++)
        (record->source == WG_PROBE_MEMORY ? add_memory : add_texels)(list, record);
    free(list->buckets);
    free(list);
}
