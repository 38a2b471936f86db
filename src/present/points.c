#include "present/points.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "present/buffer.h"
#include "present/painter.h"

extern const char wg_cover_vert[], wg_points_vert[], wg_points_frag[], wg_glow_frag[];

enum { RAMP = 17 }; // as in points.vert
static const double NEAREST = 0.01;

// All that a picture depends on, but for the positions. It has no padding, so memcmp suits it.
typedef struct {
    float eye[3][4]; // rows, from a position to the camera's right, up and ahead
    float zoom[2], range[2], ramp[RAMP][3], background[3];
    float size, energy, distance;
} uniforms;

struct wg_points {
    wg_device *device;
    bool may_register;
    wg_gl_buffer vertices;
    wg_array packed; // its data, where there is any, is what a copy is gathered in
    GLuint vertex_array, scatter, glow;
    wg_gl_target light, picture;
    wg_painter painter;
    uniforms drawn;
    bool refilled;
};

wg_points *wg_points_create(wg_device *device, wg_error *error)
{
    wg_points *points = WG_NEW(wg_points, 1);
    points->device = device;
    points->may_register = wg_interop_of(device) != NULL;
    glGenVertexArrays(1, &points->vertex_array);
    points->scatter = wg_gl_program("", wg_points_vert, wg_points_frag, error);
    points->glow = points->scatter ? wg_gl_program("", wg_cover_vert, wg_glow_frag, error) : 0;
    if (points->glow && wg_painter_init(&points->painter, error))
        return points;
    wg_points_destroy(points);
    return NULL;
}

static void free_vertices(wg_points *points)
{
    wg_gl_buffer_free(&points->vertices);
    if (points->packed.data)
        wg_device_release(points->device, points->packed.data);
    points->packed = (wg_array){0};
}

void wg_points_destroy(wg_points *points)
{
    if (!points)
        return;
    free_vertices(points);
    glDeleteVertexArrays(1, &points->vertex_array);
    glDeleteProgram(points->scatter);
    glDeleteProgram(points->glow);
    wg_gl_target_free(&points->light);
    wg_gl_target_free(&points->picture);
    wg_painter_free(&points->painter);
    free(points);
}

bool wg_points_can_draw(const wg_array *array)
{
    return (array->scalar == WG_FLOAT32 || array->scalar == WG_FLOAT64) && array->channels >= 2 &&
           array->channels <= 4 && wg_array_count(array) <= INT_MAX;
}

bool wg_points_are_registered(const wg_points *points)
{
    return points->vertices.registration != NULL;
}

static bool create_vertices(wg_points *points, wg_array packed, wg_error *error)
{
    size_t bytes = wg_array_bytes(&packed);
    if (points->may_register) {
        if (!wg_gl_buffer_create(&points->vertices, points->device, bytes, error))
            return false;
        points->may_register = wg_gl_buffer_register(&points->vertices, error);
    }
    if (!points->may_register) {
        wg_gl_buffer_free(&points->vertices);
        if (!wg_gl_buffer_create_staging(&points->vertices, points->device, bytes, error))
            return false;
        packed.data = wg_device_alloc(points->device, bytes, error);
        if (!packed.data)
            return false;
    }
    points->packed = packed;
    return true;
}

static bool gather(const wg_array *array, wg_array packed, wg_stream *stream, wg_error *error)
{
    if (wg_array_is_packed(array) && !array->planar)
        return wg_stream_copy(stream, packed.data, array->data, wg_array_bytes(&packed), error);
    return wg_stream_gather(stream, array, (int[]){0, 0, 0}, &packed, error);
}

static bool fill_registered(wg_points *points, const wg_array *array, wg_stream *stream,
                            wg_error *error)
{
    const wg_interop *interop = wg_interop_of(points->device);
    unsigned char *memory = NULL;
    if (!interop->map(points->vertices.registration, stream, &memory, error))
        return false;
    wg_array mapped = points->packed;
    mapped.data = memory;
    bool gathered = gather(array, mapped, stream, error);
    return interop->unmap(points->vertices.registration, stream, error) && gathered;
}

bool wg_points_fill(wg_points *points, const wg_array *array, wg_stream *stream, wg_error *error)
{
    wg_array packed = {.width = array->width,
                       .height = array->height,
                       .depth = array->depth,
                       .scalar = array->scalar,
                       .channels = array->channels};
    if (!wg_array_same_layout(&packed, &points->packed)) {
        free_vertices(points);
        if (!create_vertices(points, packed, error))
            return false;
    }
    points->refilled = true;
    if (wg_points_are_registered(points))
        return fill_registered(points, array, stream, error);
    return gather(array, points->packed, stream, error) &&
           wg_gl_buffer_download(&points->vertices, stream, points->packed.data, error);
}

static void eye_rows(const wg_points_camera *camera, double rows[3][4])
{
    double sin_yaw = sin(camera->yaw), cos_yaw = cos(camera->yaw);
    double sin_pitch = sin(camera->pitch), cos_pitch = cos(camera->pitch);
    const double axes[3][4] = {
        {cos_yaw, 0, -sin_yaw, camera->shift.x},
        {-sin_yaw * sin_pitch, cos_pitch, -cos_yaw * sin_pitch, camera->shift.y},
        {-sin_yaw * cos_pitch, -sin_pitch, -cos_yaw * cos_pitch, camera->distance}};
    double radius = camera->radius > 0 ? camera->radius : 1;
    for (int row = 0; row < 3; row++) {
        rows[row][3] = axes[row][3];
        for (int axis = 0; axis < 3; axis++) {
            rows[row][axis] = axes[row][axis] / radius;
            rows[row][3] -= rows[row][axis] * camera->centre[axis];
        }
    }
}

// Pixels for each unit across at a distance of one. The shorter side decides, so the ball fits.
static double focal_length(wg_rect screen)
{
    return fmin(screen.width, screen.height) / WG_POINTS_FIELD;
}

bool wg_points_project(const wg_points_camera *camera, wg_rect screen, const double position[3],
                       wg_point *at)
{
    double rows[3][4], eye[3];
    eye_rows(camera, rows);
    for (int i = 0; i < 3; i++)
        eye[i] = rows[i][0] * position[0] + rows[i][1] * position[1] + rows[i][2] * position[2] +
                 rows[i][3];
    wg_point centre = wg_rect_centre(screen);
    double scale = focal_length(screen) / eye[2];
    *at = (wg_point){centre.x + eye[0] * scale, centre.y - eye[1] * scale};
    return eye[2] > NEAREST;
}

static void to_linear(wg_rgba colour, float rgb[3])
{
    const unsigned char bytes[3] = {colour.r, colour.g, colour.b};
    for (int i = 0; i < 3; i++)
        rgb[i] = powf((float)bytes[i] / 255, 2.2f);
}

// A few points are large and bright. Many share a fixed amount of light, which keeps the exposure
// whatever their number, the window's size and the distance.
static void choose_exposure(uniforms *u, double count, double pixels_per_radius, double side)
{
    double size = fmax(fmin(side / 5 / sqrt(count) * 2, side / 50), 2);
    double share = 0.55 * pixels_per_radius * pixels_per_radius / count;
    u->size = (float)size;
    u->energy = (float)fmin(share, 0.5 * size * size);
}

static uniforms uniforms_for(const wg_points *points, const wg_points_look *look, wg_rect screen)
{
    double focal = focal_length(screen), rows[3][4];
    uniforms u = {
        .zoom = {(float)(2 * focal / screen.width), (float)(2 * focal / screen.height)},
        .range = {(float)look->min, look->by_value ? (float)(1 / (look->max - look->min)) : 0},
        .distance = (float)look->camera.distance};
    eye_rows(&look->camera, rows);
    for (int i = 0; i < 12; i++)
        u.eye[i / 4][i % 4] = (float)rows[i / 4][i % 4];
    const wg_rgba starlight = {140, 185, 255, 255};
    for (int i = 0; i < RAMP; i++)
        to_linear(look->by_value ? wg_colormap_entry(look->colormap, i * 255 / (RAMP - 1))
                                 : starlight,
                  u.ramp[i]);
    to_linear(look->background, u.background);
    choose_exposure(&u, (double)wg_array_count(&points->packed), focal / look->camera.distance,
                    fmin(screen.width, screen.height));
    return u;
}

static void bind_vertices(wg_points *points)
{
    GLint bound = 0;
    glGetIntegerv(GL_ARRAY_BUFFER_BINDING, &bound);
    glBindVertexArray(points->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, points->vertices.name);
    glVertexAttribPointer(0, points->packed.channels,
                          points->packed.scalar == WG_FLOAT64 ? GL_DOUBLE : GL_FLOAT, GL_FALSE, 0,
                          NULL);
    glEnableVertexAttribArray(0);
    glBindBuffer(GL_ARRAY_BUFFER, (GLuint)bound);
}

static void scatter_light(wg_points *points, const uniforms *u)
{
    GLuint program = points->scatter;
    glBindFramebuffer(GL_FRAMEBUFFER, points->light.framebuffer);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0, 0, 0, 0});
    glEnable(GL_BLEND);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glBlendFunc(GL_ONE, GL_ONE);
    glUseProgram(program);
    glUniform4fv(glGetUniformLocation(program, "eye"), 3, u->eye[0]);
    glUniform2fv(glGetUniformLocation(program, "zoom"), 1, u->zoom);
    glUniform2fv(glGetUniformLocation(program, "range"), 1, u->range);
    glUniform3fv(glGetUniformLocation(program, "ramp"), RAMP, u->ramp[0]);
    glUniform3f(glGetUniformLocation(program, "exposure"), u->size, u->energy, u->distance);
    bind_vertices(points);
    glDrawArrays(GL_POINTS, 0, (GLsizei)wg_array_count(&points->packed));
    wg_gl_buffer_used(&points->vertices);
    glDisable(GL_BLEND);
}

// The smaller mipmaps of the light are its blurred copies, which make the glow.
static void develop(wg_points *points, const uniforms *u)
{
    glBindFramebuffer(GL_FRAMEBUFFER, points->picture.framebuffer);
    glBindTexture(GL_TEXTURE_2D, points->light.texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 5);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glGenerateMipmap(GL_TEXTURE_2D);
    glUseProgram(points->glow);
    glUniform3fv(glGetUniformLocation(points->glow, "background"), 1, u->background);
    glBindVertexArray(points->painter.vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static bool render(wg_points *points, const uniforms *u, int width, int height)
{
    wg_error error;
    if (!wg_gl_target_resize(&points->light, GL_RGBA32F, width, height, &error) ||
        !wg_gl_target_resize(&points->picture, GL_RGBA8, width, height, &error))
        return false;
    wg_gl_state state = wg_gl_save();
    glViewport(0, 0, width, height);
    scatter_light(points, u);
    develop(points, u);
    wg_gl_restore(&state);
    points->drawn = *u;
    points->refilled = false;
    return true;
}

void wg_points_draw(wg_points *points, const wg_points_look *look, wg_rect screen, wg_rect clip)
{
    int width = (int)screen.width, height = (int)screen.height;
    if (points->packed.width == 0 || width < 1 || height < 1)
        return;
    uniforms u = uniforms_for(points, look, screen);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the same bits give the same picture
    bool same = !points->refilled && memcmp(&u, &points->drawn, sizeof u) == 0 &&
                points->picture.width == width && points->picture.height == height;
    if (same || render(points, &u, width, height))
        wg_painter_draw(&points->painter,
                        &(wg_gl_picture){points->picture.texture, false, width, height},
                        &(wg_placement){.screen = screen, .clip = clip, .bottom_up = true});
}
