// Finds the first NaN or infinity of an array, which among millions of elements no eye would. The
// device counts them in a thousand runs, and then again within the first run that has one.
#include "widgets/view_state.h"

static uint64_t count_of(const wg_range *range, wg_oddity oddity)
{
    return oddity == WG_ODDITY_NAN ? range->nans : range->infinities;
}

// Narrows `*first` and the row to the first run with that oddity, or empties the row.
static bool narrow(wg_view *view, wg_array *row, size_t *first, wg_stream *stream, wg_error *error)
{
    wg_range runs[WG_PLOT_BINS];
    int bins = WG_MIN(row->width, WG_PLOT_BINS), bin = 0;
    if (!wg_stream_envelope(stream, row, -1, bins, view->ranges_on_device, error) ||
        !wg_view_fetch_ranges(runs, view->ranges_on_device, bins, stream, error))
        return false;
    while (bin < bins && count_of(&runs[bin], view->need.seek) == 0)
        bin++;
    size_t start = (size_t)row->width * (size_t)bin / (size_t)bins;
    size_t end = (size_t)row->width * (size_t)WG_MIN(bin + 1, bins) / (size_t)bins;
    *first += start;
    row->data = (unsigned char *)row->data + start * row->stride;
    row->width = (int)(end - start);
    return true;
}

bool wg_view_seek(wg_view *view, const wg_array *array, wg_stream *stream, wg_error *error)
{
    wg_array row;
    size_t first = 0;
    bool ok = wg_view_flatten(array, &row);
    while (ok && row.width > 1)
        ok = narrow(view, &row, &first, stream, error);
    view->need.seek = WG_ODDITY_NONE;
    view->found = ok && row.width == 1;
    view->found_index = first;
    if (view->found)
        view->need.slice = wg_view_element(view, first).z;
    return ok;
}
