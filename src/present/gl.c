#include "present/gl.h"

#include <math.h>

static void attach(GLuint program, GLenum stage, const char *defines, const char *source, char *log,
                   GLsizei log_size)
{
    const char *parts[] = {"#version 330 core\n", defines, "\n#line 1\n", source};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, WG_COUNT(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled)
        glGetShaderInfoLog(shader, log_size, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint wg_gl_program(const char *defines, const char *vertex, const char *fragment, wg_error *error)
{
    char log[2048] = "";
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, defines, vertex, log, sizeof log);
    attach(program, GL_FRAGMENT_SHADER, defines, fragment, log, sizeof log);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return program;
    if (!log[0])
        glGetProgramInfoLog(program, sizeof log, NULL, log);
    glDeleteProgram(program);
    WG_FAIL(error, WG_LACKING, "OpenGL refused one of warpglass's shaders\n%s", log);
    return 0;
}

void wg_gl_forget_errors(void)
{
    // GL keeps one flag for each kind of error, and a lost context reports for ever.
    for (int kinds = 8; kinds > 0 && glGetError() != GL_NO_ERROR;)
        kinds--;
}

bool wg_gl_allocated(size_t bytes, wg_error *error)
{
    return glGetError() == GL_NO_ERROR ||
           WG_FAIL(error, WG_LACKING, "OpenGL cannot allocate %.1f MB; try a smaller size",
                   (double)bytes / 1e6);
}

GLuint wg_gl_texture(GLenum format, int width, int height, wg_error *error)
{
    GLint limit = 0, bound = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (width > limit || height > limit) {
        WG_FAIL(error, WG_LACKING, "a picture of %dx%d is over OpenGL's limit here, %d a side",
                width, height, limit);
        return 0;
    }
    GLuint texture = 0;
    wg_gl_forget_errors();
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 NULL);
    glBindTexture(GL_TEXTURE_2D, (GLuint)bound);
    if (wg_gl_allocated((size_t)width * (size_t)height * 4, error))
        return texture;
    glDeleteTextures(1, &texture);
    return 0;
}

bool wg_gl_target_resize(wg_gl_target *target, GLenum format, int width, int height,
                         wg_error *error)
{
    if (target->width == width && target->height == height)
        return true;
    wg_gl_target_free(target);
    GLuint texture = wg_gl_texture(format, width, height, error);
    if (!texture)
        return false;
    *target = (wg_gl_target){.texture = texture, .width = width, .height = height};
    GLint bound = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)bound);
    return true;
}

void wg_gl_target_free(wg_gl_target *target)
{
    if (target->texture) {
        glDeleteFramebuffers(1, &target->framebuffer);
        glDeleteTextures(1, &target->texture);
    }
    *target = (wg_gl_target){0};
}

static const GLenum switches[] = {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_SCISSOR_TEST,
                                  GL_PROGRAM_POINT_SIZE};
static const GLenum blend_factors[] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
                                       GL_BLEND_DST_ALPHA};

wg_gl_state wg_gl_save(void)
{
    wg_gl_state state;
    _Static_assert(WG_COUNT(switches) == WG_COUNT(state.switches), "one for each");
    glGetIntegerv(GL_CURRENT_PROGRAM, &state.program);
    glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &state.vertex_array);
    glGetIntegerv(GL_ACTIVE_TEXTURE, &state.active_texture);
    glActiveTexture(GL_TEXTURE0);
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &state.texture);
    glGetIntegerv(GL_TEXTURE_BINDING_BUFFER, &state.buffer_texture);
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &state.draw_framebuffer);
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &state.read_framebuffer);
    glGetIntegerv(GL_VIEWPORT, state.viewport);
    glGetIntegerv(GL_SCISSOR_BOX, state.scissor);
    for (int i = 0; i < WG_COUNT(blend_factors); i++)
        glGetIntegerv(blend_factors[i], &state.blend[i]);
    for (int i = 0; i < WG_COUNT(switches); i++) {
        state.switches[i] = glIsEnabled(switches[i]);
        glDisable(switches[i]);
    }
    return state;
}

void wg_gl_restore(const wg_gl_state *state)
{
    const GLint *viewport = state->viewport, *scissor = state->scissor, *blend = state->blend;
    glUseProgram((GLuint)state->program);
    glBindVertexArray((GLuint)state->vertex_array);
    glBindTexture(GL_TEXTURE_2D, (GLuint)state->texture);
    glBindTexture(GL_TEXTURE_BUFFER, (GLuint)state->buffer_texture);
    glActiveTexture((GLenum)state->active_texture);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state->draw_framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)state->read_framebuffer);
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    glScissor(scissor[0], scissor[1], scissor[2], scissor[3]);
    glBlendFuncSeparate((GLenum)blend[0], (GLenum)blend[1], (GLenum)blend[2], (GLenum)blend[3]);
    for (int i = 0; i < WG_COUNT(switches); i++)
        (state->switches[i] ? glEnable : glDisable)(switches[i]);
}

bool wg_gl_scissor(wg_rect screen, wg_rect clip, int width, int height, wg_rect *visible)
{
    wg_rect area = wg_rect_overlap(screen, (wg_rect){0, 0, width, height});
    if (clip.x != 0 || clip.y != 0 || clip.width != 0 || clip.height != 0)
        area = wg_rect_overlap(area, clip);
    double left = ceil(area.x - 0.5), top = ceil(area.y - 0.5);
    *visible = (wg_rect){left, top, ceil(area.x + area.width - 0.5) - left,
                         ceil(area.y + area.height - 0.5) - top};
    if (!(visible->width > 0 && visible->height > 0))
        return false;
    glEnable(GL_SCISSOR_TEST);
    glScissor((GLint)left, height - (GLint)(top + visible->height), (GLsizei)visible->width,
              (GLsizei)visible->height);
    return true;
}
