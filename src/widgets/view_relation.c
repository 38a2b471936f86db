// Finds the sum or product that three arrays stand in, from their values alone.
#include <math.h>

#include "widgets/view_state.h"

typedef enum { SUM, DIFFERENCE, PRODUCT, MATRIX_PRODUCT, RELATION_COUNT } relation;

static bool is_whole_on_host(const wg_view *view)
{
    const wg_array *layout = &view->layout;
    return layout->depth == 1 && layout->channels == 1 && !view->problem.length &&
           wg_box_holds(view->cells.box, (wg_box){0, 0, 0, layout->width, layout->height});
}

static bool shapes_agree(relation kind, wg_box a, wg_box b, wg_box c)
{
    if (kind == MATRIX_PRODUCT)
        return a.width == b.height && c.width == b.width && c.height == a.height;
    return a.width == c.width && b.width == c.width && a.height == c.height && b.height == c.height;
}

// `*size` is that of its terms, which is what rounding errors go by.
static double result_at(relation kind, const wg_cells *a, const wg_cells *b, int x, int y,
                        double *size)
{
    double result = 0;
    *size = 0;
    if (kind == MATRIX_PRODUCT) {
        for (int k = 0; k < a->box.width; k++) {
            double term = wg_cells_get(a, k, y, 0) * wg_cells_get(b, x, k, 0);
            result += term;
            *size += fabs(term);
        }
        return result;
    }
    double left = wg_cells_get(a, x, y, 0), right = wg_cells_get(b, x, y, 0);
    result = kind == SUM ? left + right : kind == DIFFERENCE ? left - right : left * right;
    *size = kind == PRODUCT ? fabs(result) : fabs(left) + fabs(right);
    return result;
}

// Zeros alone bear nothing out.
static bool holds(relation kind, const wg_cells *a, const wg_cells *b, const wg_cells *c)
{
    double tolerance = wg_scalar_is_float(c->values.scalar) ? 1e-5 : 0;
    bool telling = false;
    for (int y = 0; y < c->box.height; y++)
        for (int x = 0; x < c->box.width; x++) {
            double size, expected = result_at(kind, a, b, x, y, &size);
            if (!(fabs(wg_cells_get(c, x, y, 0) - expected) <= tolerance * size))
                return false;
            telling |= expected != 0;
        }
    return telling;
}

const char *wg_view_relation(const wg_view *a, const wg_view *b, const wg_view *c)
{
    static const char *const signs[RELATION_COUNT] = {"+", "−", "×", "·"};
    if (!is_whole_on_host(a) || !is_whole_on_host(b) || !is_whole_on_host(c))
        return NULL;
    for (relation kind = 0; kind < RELATION_COUNT; kind++)
        if (shapes_agree(kind, a->cells.box, b->cells.box, c->cells.box) &&
            holds(kind, &a->cells, &b->cells, &c->cells))
            return signs[kind];
    return NULL;
}
