#include "widgets/patch.h"

#include <math.h>

#include "base/memory.h"

enum { RING_RADIUS = 13 };

typedef struct {
    wg_patch patch; // cut down to the grid's cells
    wg_grid grid;
    size_t first;
    wg_rgba ink;
    double reach; // of a line, to each side of an edge
} pen;

// How many of the patch's indices are below `index`.
static int rank(wg_patch patch, size_t index)
{
    int low = 0, high = patch.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (patch.indices[middle] < index)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool holds(const pen *p, int x, int y)
{
    if (y < 0 || y >= p->grid.height)
        return false;
    size_t index = p->first + (size_t)y * (size_t)p->grid.width + (size_t)x;
    int at = rank(p->patch, index);
    return at < p->patch.count && p->patch.indices[at] == index;
}

// The neighbours in one row that start at the patch's element `at`.
static wg_box run_at(const pen *p, int at)
{
    size_t index = p->patch.indices[at], cell = index - p->first, width = (size_t)p->grid.width;
    wg_box run = {(int)(cell % width), (int)(cell / width), 0, 1, 1};
    while (at + run.width < p->patch.count && run.x + run.width < p->grid.width &&
           p->patch.indices[at + run.width] == index + (size_t)run.width)
        run.width++;
    return run;
}

// An edge is a box with no width or no height.
static void draw_edge(const pen *p, wg_box edge)
{
    wg_rect line = wg_grid_rect(p->grid, edge);
    double left = round(line.x) - p->reach, top = round(line.y) - p->reach;
    wg_gui_fill((wg_rect){left, top, round(line.x + line.width) + p->reach - left,
                          round(line.y + line.height) + p->reach - top},
                p->ink, 0);
}

// Along the side of a run that faces the row `beside`.
static void draw_open_edges(const pen *p, wg_box run, int beside)
{
    for (int x = run.x, from = x; x <= run.x + run.width; x++) {
        if (x < run.x + run.width && !holds(p, x, beside))
            continue;
        if (x > from)
            draw_edge(p, (wg_box){from, WG_MAX(run.y, beside), 0, x - from, 0});
        from = x + 1;
    }
}

static void draw_edges(const pen *p, wg_box run)
{
    draw_edge(p, (wg_box){run.x, run.y, 0, 0, 1});
    draw_edge(p, (wg_box){run.x + run.width, run.y, 0, 0, 1});
    draw_open_edges(p, run, run.y - 1);
    draw_open_edges(p, run, run.y + 1);
}

static void draw_inside(const pen *p, wg_box run)
{
    wg_gui_fill(wg_grid_rect(p->grid, run), p->ink, 0);
}

static void each_run(pen p, wg_rgba ink, double reach, void (*draw)(const pen *p, wg_box run))
{
    p.ink = ink;
    p.reach = reach;
    for (int at = 0; at < p.patch.count;) {
        wg_box run = run_at(&p, at);
        if (wg_gui_is_visible(wg_rect_inset(wg_grid_rect(p.grid, run), -reach, -reach)))
            draw(&p, run);
        at += run.width;
    }
}

static void ring_if_small(const pen *p)
{
    wg_rect first = wg_grid_rect(p->grid, run_at(p, 0));
    wg_point centre = wg_rect_centre(first);
    double radius = wg_dp(RING_RADIUS);
    for (int at = 0; at < p->patch.count; at++) {
        wg_rect run = wg_grid_rect(p->grid, run_at(p, at));
        if (hypot(run.x - centre.x, run.y - centre.y) + fmax(run.width, run.height) > radius * 0.7)
            return;
    }
    wg_gui_ring(centre, radius, wg_theme.stage, wg_dp(5));
    wg_gui_ring(centre, radius, p->patch.colour, wg_dp(2.5));
}

void wg_patch_draw(wg_patch patch, wg_grid grid, size_t first, size_t cells)
{
    if (!patch.count)
        return;
    int from = rank(patch, first), to = rank(patch, first + cells);
    patch.indices += from;
    patch.count = to - from;
    pen p = {.patch = patch, .grid = grid, .first = first};
    each_run(p, wg_faded(patch.colour, patch.wash), 0, draw_inside);
    // A dark rim keeps the line visible on any picture.
    each_run(p, wg_theme.stage, wg_dp(2), draw_edges);
    each_run(p, patch.colour, wg_dp(1), draw_edges);
    if (patch.ringed && patch.count)
        ring_if_small(&p);
}
