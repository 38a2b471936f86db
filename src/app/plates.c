#include "app/plates.h"

#include "device/element.h"

enum { LONGEST_SIDE = 4096, LONGEST_UNWRAPPED = 12 };

void wg_plates_free(wg_plates *plates)
{
    for (int i = 0; i < WG_PLATE_COUNT; i++)
        free(plates->pictures[i].data);
    *plates = (wg_plates){0};
}

static void lay_out(wg_plates *plates, const wg_comparison *c)
{
    plates->columns = c->size[0];
    plates->count = (size_t)c->size[0] * (size_t)c->size[1];
    plates->first =
        plates->count * (size_t)(c->difference.count ? c->difference.at[2] : c->size[2] / 2);
    if (c->size[1] == 1 && c->size[0] > LONGEST_UNWRAPPED)
        for (plates->columns = 8; (double)plates->columns * plates->columns < 2.0 * c->size[0];)
            plates->columns *= 2;
    plates->rows = (int)((plates->count - 1) / (size_t)plates->columns + 1);
}

static void widen(wg_range *range, const wg_array *array)
{
    for (size_t i = 0, count = wg_array_count(array); i < count; i++)
        wg_range_add(range, wg_element_load(array->scalar, wg_element_at_index(array, i, 0)));
}

static bool is_rgba8(const wg_array *array)
{
    wg_array plain = wg_array_rgba8(NULL, array->width, array->height);
    plain.bottom_up = array->bottom_up;
    return wg_array_same_layout(array, &plain);
}

// `job` has the palette and the range, which both sides share.
static void paint_side(const wg_plates *plates, wg_paint_job *job, int step, wg_array *picture)
{
    const wg_array *array = &job->array;
    if (job->as_colour && is_rgba8(array) && array->width == picture->width) {
        memcpy(picture->data, array->data, wg_array_bytes(picture));
        return;
    }
    wg_paint_scale scale = wg_paint_scale_of(job);
    wg_rgba *pixel = picture->data;
    size_t width = (size_t)array->width;
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++, pixel++) {
            size_t cell = ((size_t)y * (size_t)plates->columns + (size_t)x) * (size_t)step;
            size_t index = plates->first + cell;
            if (cell < plates->count)
                *pixel = wg_paint_pixel(job, array, job->map, scale, (int)(index % width),
                                        (int)(index / width));
        }
}

static void paint_sides(wg_plates *plates, const wg_verdict *verdict, int step)
{
    wg_array got = wg_array_resolve(verdict->arrays.got);
    wg_array expected = wg_array_resolve(verdict->arrays.expected);
    wg_range range = wg_range_start();
    wg_paint_job job = {.palette = wg_palette_for(&got, verdict->palette), .range = &range};
    job.as_colour = !job.palette.colormap && (got.channels == 3 || got.channels == 4);
    if (!job.as_colour) {
        widen(&range, &got);
        widen(&range, &expected);
        wg_range_end(&range);
        for (int entry = 0; entry < WG_COUNT(job.map); entry++)
            job.map[entry] = wg_colormap_entry(job.palette.colormap, entry);
    }
    job.array = got;
    paint_side(plates, &job, step, &plates->pictures[WG_PLATE_GOT]);
    job.array = expected;
    paint_side(plates, &job, step, &plates->pictures[WG_PLATE_EXPECTED]);
}

// Even the least gap stands out from the dim picture behind it.
wg_rgba wg_gap_colour(double fraction)
{
    return wg_colormap_entry(WG_COLORMAP_INFERNO, (int)(120 + 135 * fraction));
}

static void paint_gaps(wg_plates *plates, const wg_verdict *verdict, int step)
{
    wg_array *picture = &plates->pictures[WG_PLATE_GAPS];
    const wg_rgba *behind = plates->pictures[WG_PLATE_GOT].data;
    wg_rgba *pixels = picture->data, map[256];
    for (size_t i = 0, count = wg_array_count(picture); i < count; i++) {
        unsigned char grey =
            (unsigned char)(24 + (behind[i].r + 2 * behind[i].g + behind[i].b) / 20);
        pixels[i] = (wg_rgba){grey, grey, grey, 255};
    }
    const float *gaps = verdict->gaps + plates->first;
    double largest = 0;
    for (size_t cell = 0; verdict->comparison.difference.count && cell < plates->count; cell++)
        largest = isfinite(gaps[cell]) ? WG_MAX(largest, gaps[cell]) : largest;
    for (int entry = 0; entry < WG_COUNT(map); entry++)
        map[entry] = wg_gap_colour(entry / 255.0);
    size_t columns = (size_t)plates->columns;
    for (size_t cell = 0; verdict->comparison.difference.count && cell < plates->count; cell++)
        if (gaps[cell] > 0)
            pixels[cell / columns / (size_t)step * (size_t)picture->width +
                   cell % columns / (size_t)step] =
                isfinite(gaps[cell]) ? map[(int)(255 * (gaps[cell] / largest))] : WG_NAN_COLOUR;
}

bool wg_plates_paint(wg_plates *plates, const wg_verdict *verdict, wg_error *error)
{
    *plates = (wg_plates){.bottom_up = verdict->arrays.got.bottom_up};
    lay_out(plates, &verdict->comparison);
    int step = (WG_MAX(plates->columns, plates->rows) - 1) / LONGEST_SIDE + 1;
    for (int i = 0; i < WG_PLATE_COUNT; i++) {
        plates->pictures[i] =
            wg_array_rgba8(NULL, (plates->columns - 1) / step + 1, (plates->rows - 1) / step + 1);
        if (!wg_array_alloc(&plates->pictures[i], error))
            return false;
    }
    paint_sides(plates, verdict, step);
    paint_gaps(plates, verdict, step);
    return true;
}
