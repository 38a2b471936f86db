// Draws a picture that OpenGL holds, at any place and scale.
#pragma once

#include "present/gl.h"
#include "present/surface.h"

typedef struct {
    GLuint texture;
    bool in_buffer; // a buffer texture, its rows one after the other; otherwise a 2D one
    int width, height;
} wg_gl_picture;

typedef enum { WG_SAMPLE_NEAREST, WG_SAMPLE_BILINEAR, WG_SAMPLE_BOX, WG_SAMPLE_COUNT } wg_sampling;

typedef struct {
    GLuint vertex_array;
    GLuint programs[2][WG_SAMPLE_COUNT]; // by `in_buffer`; each is built when first needed
    wg_gl_target probe;
} wg_painter;

// `painter` starts zeroed, and must be freed even when this fails.
bool wg_painter_init(wg_painter *painter, wg_error *error);
void wg_painter_free(wg_painter *painter);

void wg_painter_draw(wg_painter *painter, const wg_gl_picture *picture,
                     const wg_placement *placement);
// As wg_surface_read.
void wg_painter_read(wg_painter *painter, const wg_gl_picture *picture, int x, int y,
                     const wg_array *rgba8);
