#include "present/painter.h"

#include <stdio.h>

extern const char wg_cover_vert[], wg_picture_frag[];

// A program for each case, rather than branches in one: a software renderer runs both sides.
static GLuint program_for(wg_painter *painter, bool in_buffer, wg_sampling sampling,
                          wg_error *error)
{
    static const char *const filters[WG_SAMPLE_COUNT] = {"nearest", "bilinear", "box"};
    GLuint *program = &painter->programs[in_buffer][sampling];
    if (!*program) {
        char defines[64];
        snprintf(defines, sizeof defines, "#define FROM_BUFFER %d\n#define FILTER %s", in_buffer,
                 filters[sampling]);
        *program = wg_gl_program(defines, wg_cover_vert, wg_picture_frag, error);
    }
    return *program;
}

bool wg_painter_init(wg_painter *painter, wg_error *error)
{
    glGenVertexArrays(1, &painter->vertex_array);
    return program_for(painter, true, WG_SAMPLE_NEAREST, error) != 0;
}

void wg_painter_free(wg_painter *painter)
{
    for (int sampling = 0; sampling < WG_SAMPLE_COUNT; sampling++) {
        glDeleteProgram(painter->programs[false][sampling]);
        glDeleteProgram(painter->programs[true][sampling]);
    }
    glDeleteVertexArrays(1, &painter->vertex_array);
    wg_gl_target_free(&painter->probe);
}

static wg_sampling sampling_for(const wg_gl_picture *picture, const wg_placement *placement)
{
    double across = picture->width / placement->screen.width;
    double down = picture->height / placement->screen.height;
    if (across > 1.001 || down > 1.001)
        return WG_SAMPLE_BOX;
    bool enlarged = across < 0.999 || down < 0.999;
    return enlarged && placement->smooth ? WG_SAMPLE_BILINEAR : WG_SAMPLE_NEAREST;
}

static void set_pair(GLuint program, const char *name, double x, double y)
{
    glUniform2f(glGetUniformLocation(program, name), (float)x, (float)y);
}

// The shader counts from the first visible pixel, so that floats suffice however far the picture
// overhangs.
static void set_mapping(GLuint program, const wg_gl_picture *picture, const wg_placement *placement,
                        wg_rect visible, int framebuffer_height)
{
    wg_rect screen = placement->screen;
    double across = picture->width / screen.width, down = picture->height / screen.height;
    double x = (visible.x + 0.5 - screen.x) * across, y = (visible.y + 0.5 - screen.y) * down;
    glUniform2i(glGetUniformLocation(program, "size"), picture->width, picture->height);
    set_pair(program, "corner", visible.x + 0.5, framebuffer_height - visible.y - 0.5);
    set_pair(program, "start", x, placement->bottom_up ? picture->height - y : y);
    set_pair(program, "stride", across, placement->bottom_up ? down : -down);
}

static void draw(wg_painter *painter, const wg_gl_picture *picture, const wg_placement *placement,
                 int width, int height)
{
    wg_error error;
    wg_rect visible;
    GLuint program =
        program_for(painter, picture->in_buffer, sampling_for(picture, placement), &error);
    if (!program || !wg_gl_scissor(placement->screen, placement->clip, width, height, &visible))
        return;
    glUseProgram(program);
    set_mapping(program, picture, placement, visible, height);
    glUniform1f(glGetUniformLocation(program, "least_alpha"), placement->blend ? 0 : 1);
    glBindTexture(picture->in_buffer ? GL_TEXTURE_BUFFER : GL_TEXTURE_2D, picture->texture);
    glBindVertexArray(painter->vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void wg_painter_draw(wg_painter *painter, const wg_gl_picture *picture,
                     const wg_placement *placement)
{
    wg_gl_state state = wg_gl_save();
    if (placement->blend) {
        glEnable(GL_BLEND);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    }
    draw(painter, picture, placement, state.viewport[2], state.viewport[3]);
    wg_gl_restore(&state);
}

// Drawn rather than read from the buffer: a driver that sees the host read a buffer moves it out
// of video memory.
void wg_painter_read(wg_painter *painter, const wg_gl_picture *picture, int x, int y,
                     const wg_array *rgba8)
{
    int width = rgba8->width, height = rgba8->height;
    wg_error error;
    if (!wg_gl_target_resize(&painter->probe, GL_RGBA8, WG_MAX(width, painter->probe.width),
                             WG_MAX(height, painter->probe.height), &error))
        return;
    wg_rect screen = {-x, height + y - picture->height, picture->width, picture->height};
    wg_gl_state state = wg_gl_save();
    glBindFramebuffer(GL_FRAMEBUFFER, painter->probe.framebuffer);
    glViewport(0, 0, width, height);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0, 0, 0, 0});
    draw(painter, picture, &(wg_placement){.screen = screen, .bottom_up = true, .blend = true},
         width, height);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, rgba8->data);
    wg_gl_restore(&state);
}
