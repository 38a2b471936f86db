#include "widgets/cells.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "widgets/widgets.h"

enum { SMALLEST_LEGIBLE = 20, ROOMY = 120, MOST_LINES = 4, MOST_DIGITS = 5, FEWEST_DIGITS = 2 };

void wg_cells_free(wg_cells *cells)
{
    if (cells->staging)
        wg_device_release(cells->device, cells->staging);
    free(cells->values.data);
    *cells = (wg_cells){0};
}

// Leaves the cells empty, with host memory for `box`.
static void reserve(wg_cells *cells, wg_box box, const wg_array *like)
{
    wg_array values = {.width = box.width,
                       .height = box.height,
                       .scalar = like->scalar,
                       .channels = like->channels};
    size_t bytes = wg_array_bytes(&values);
    if (bytes > cells->capacity) {
        wg_cells_free(cells);
        cells->capacity = 2 * bytes;
        cells->values.data = wg_alloc(cells->capacity);
    }
    values.data = cells->values.data;
    cells->values = wg_array_resolve(values);
}

bool wg_cells_fetch(wg_cells *cells, const wg_array *array, wg_box box, wg_stream *stream,
                    wg_error *error)
{
    cells->box = (wg_box){0};
    if (box.width < 1 || box.height < 1)
        return true;
    reserve(cells, box, array);
    if (!cells->staging) {
        cells->device = wg_stream_device(stream);
        cells->staging = wg_device_alloc(cells->device, cells->capacity, error);
    }
    wg_array staged = cells->values;
    staged.data = cells->staging;
    if (!staged.data ||
        !wg_stream_gather(stream, array, (int[]){box.x, box.y, box.z}, &staged, error) ||
        !wg_stream_download(stream, cells->values.data, staged.data, wg_array_bytes(&staged),
                            error) ||
        !wg_stream_finish(stream, INFINITY, error))
        return false;
    cells->box = box;
    return true;
}

void wg_cells_read_surface(wg_cells *cells, wg_surface *surface, wg_box box)
{
    cells->box = (wg_box){0};
    if (box.width < 1 || box.height < 1)
        return;
    wg_array rgba8 = wg_array_rgba8(NULL, 1, 1);
    reserve(cells, box, &rgba8);
    wg_surface_read(surface, box.x, box.y, &cells->values);
    cells->box = box;
}

static size_t index_of(const wg_cells *cells, int x, int y)
{
    return (size_t)(y - cells->box.y) * (size_t)cells->box.width + (size_t)(x - cells->box.x);
}

double wg_cells_get(const wg_cells *cells, int x, int y, int channel)
{
    return wg_array_get(&cells->values, index_of(cells, x, y), channel);
}

static wg_numeral numeral_from(wg_text *text)
{
    wg_numeral numeral;
    snprintf(numeral.text, sizeof numeral.text, "%s", wg_text_string(text));
    wg_text_free(text);
    return numeral;
}

static wg_numeral rounded(double value, int digits, bool single)
{
    wg_text text = {0};
    if (!isfinite(value))
        wg_text_add(&text, isnan(value) ? "NaN" : value > 0 ? "inf" : "-inf");
    else if (fabs(value) < 1e7 &&
             (value == round(value) || (digits && fabs(value) >= pow(10, digits))))
        wg_text_printf(&text, "%.0f", value);
    else if (digits)
        wg_text_printf(&text, "%.*g", digits, value);
    else
        wg_text_add_number(&text, value, single);
    return numeral_from(&text);
}

wg_numeral wg_numeral_of(double value, int digits)
{
    return rounded(value, digits, false);
}

wg_numeral wg_cells_numeral(const wg_cells *cells, int x, int y, int channel, int digits)
{
    wg_scalar scalar = cells->values.scalar;
    double value = wg_cells_get(cells, x, y, channel);
    if (wg_scalar_is_float(scalar))
        return rounded(value, digits, scalar != WG_FLOAT64);

    // A double cannot hold every 64-bit integer.
    const unsigned char *bytes = cells->values.data;
    int64_t whole = 0;
    if (wg_scalar_size(scalar) == sizeof whole)
        memcpy(&whole, bytes + wg_array_offset(&cells->values, index_of(cells, x, y), channel),
               sizeof whole);
    else
        whole = (int64_t)value;
    wg_text text = {0};
    if (scalar == WG_UINT64)
        wg_text_printf(&text, "%" PRIu64, (uint64_t)whole);
    else
        wg_text_printf(&text, "%" PRId64, whole);
    return numeral_from(&text);
}

void wg_cells_describe(const wg_cells *cells, int x, int y, wg_text *out)
{
    int channels = cells->values.channels;
    for (int channel = 0; channel < channels; channel++)
        wg_text_printf(out, "%s%s",
                       channel        ? ", "
                       : channels > 1 ? "("
                                      : "",
                       wg_cells_numeral(cells, x, y, channel, 0).text);
    wg_text_add(out, channels > 1 ? ")" : "");
}

wg_box wg_cells_legible(wg_grid grid)
{
    wg_rect cell = wg_grid_cell(grid, 0, 0);
    return fmin(cell.width, cell.height) >= wg_dp(SMALLEST_LEGIBLE) ? wg_grid_visible(grid)
                                                                    : (wg_box){0};
}

// What lies in both, in the slice of `a`.
static wg_box common(wg_box a, wg_box b)
{
    int x = WG_MAX(a.x, b.x), y = WG_MAX(a.y, b.y);
    return (wg_box){x, y, a.z, WG_MIN(a.x + a.width, b.x + b.width) - x,
                    WG_MIN(a.y + a.height, b.y + b.height) - y};
}

static bool all_fit(const wg_cells *cells, wg_box box, int lines, int digits, double width)
{
    size_t letters = (size_t)(width / wg_gui_text_width(WG_FONT_MONO_SMALL, "0", 1));
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            for (int line = 0; line < lines; line++)
                if (strlen(wg_cells_numeral(cells, x, y, line, digits).text) > letters)
                    return false;
    return true;
}

static wg_rgba ink_on(const wg_cells *colours, int x, int y)
{
    static const double weights[] = {0.21, 0.72, 0.07};
    double light = 0;
    for (int channel = 0; channel < WG_COUNT(weights); channel++)
        light += weights[channel] * pow(wg_cells_get(colours, x, y, channel) / 255, 2);
    return light > 0.24 ? wg_theme.stage : wg_theme.text;
}

static void draw_cell(const wg_cells *cells, wg_rect cell, int x, int y, int lines, int digits,
                      wg_rgba ink)
{
    wg_font font =
        fmin(cell.width, cell.height) >= wg_dp(ROOMY) ? WG_FONT_MONO : WG_FONT_MONO_SMALL;
    double line_height = wg_gui_text_height(font);
    wg_gui_fill((wg_rect){round(cell.x), cell.y, 1, cell.height}, wg_faded(wg_theme.stage, 0.25),
                0);
    wg_gui_fill((wg_rect){cell.x, round(cell.y), cell.width, 1}, wg_faded(wg_theme.stage, 0.25), 0);
    wg_rect text = wg_rect_centred(cell, cell.width, lines * line_height);
    wg_style style = {.font = font, .colour = ink, .align = WG_ALIGN_CENTRE};
    for (int line = 0; line < lines; line++)
        wg_label(wg_rect_cut_top(&text, line_height), style,
                 wg_cells_numeral(cells, x, y, line, digits).text);
}

void wg_cells_draw(const wg_cells *cells, wg_grid grid, wg_surface *under, wg_box painted)
{
    wg_box box = common(cells->box, wg_cells_legible(grid));
    wg_rect cell = wg_grid_cell(grid, 0, 0);
    int lines = WG_MIN(cells->values.channels, MOST_LINES), digits = MOST_DIGITS;
    if (box.width < 1 || box.height < 1 ||
        cell.height < lines * wg_gui_text_height(WG_FONT_MONO_SMALL))
        return;
    while (!all_fit(cells, box, lines, digits, cell.width - wg_dp(5)))
        if (--digits < FEWEST_DIGITS)
            return;

    wg_cells colours = {0};
    wg_cells_read_surface(&colours, under,
                          (wg_box){box.x - painted.x, box.y - painted.y, 0, box.width, box.height});
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            draw_cell(cells, wg_grid_cell(grid, x, y), x, y, lines, digits,
                      ink_on(&colours, x - painted.x, y - painted.y));
    wg_cells_free(&colours);
}
