// The OpenGL chores that drawing pictures and drawing points have in common.
#pragma once

#include <GL/glew.h>

#include "base/error.h"
#include "base/rect.h"

// `defines` goes between the version line and each source. 0 on failure.
GLuint wg_gl_program(const char *defines, const char *vertex, const char *fragment,
                     wg_error *error);

// Around an allocation: forget earlier errors, then tell whether GL took it.
void wg_gl_forget_errors(void);
bool wg_gl_allocated(size_t bytes, wg_error *error);

// A 2D texture with undefined content. 0 on failure.
GLuint wg_gl_texture(GLenum format, int width, int height, wg_error *error);

// A texture to draw into. Zeroed is none.
typedef struct {
    GLuint framebuffer, texture;
    int width, height;
} wg_gl_target;

// Does nothing when it has this size already.
bool wg_gl_target_resize(wg_gl_target *target, GLenum format, int width, int height,
                         wg_error *error);
void wg_gl_target_free(wg_gl_target *target);

// What our drawing changes, so that it can happen in the midst of someone else's.
typedef struct {
    GLint program, vertex_array, active_texture, texture, buffer_texture;
    GLint draw_framebuffer, read_framebuffer;
    GLint viewport[4], scissor[4], blend[4];
    GLboolean switches[5];
} wg_gl_state;

// Leaves texture unit 0 active, and blending, culling and all tests off.
wg_gl_state wg_gl_save(void);
void wg_gl_restore(const wg_gl_state *state);

// Limits drawing to the pixels whose centres lie in `screen`, in `clip` (unless that is zeroed) and
// in a framebuffer of this size, and gives those pixels. False when there are none.
bool wg_gl_scissor(wg_rect screen, wg_rect clip, int width, int height, wg_rect *visible);
