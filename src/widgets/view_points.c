// Elements as points in space. A small sample comes to the host, to frame the cloud and to tell
// which point the mouse is on.
#include <math.h>

#include "widgets/view_state.h"

enum { SAMPLE = 2048 };
static const double HOME_DISTANCE = 3.7; // in radii
static const double STEEPEST = 1.55;     // short of the pole, where the picture would turn over

static int sample_step(const wg_view *view)
{
    return (int)((wg_array_count(&view->layout) - 1) / SAMPLE + 1);
}

static bool is_flat(const wg_view *view)
{
    return view->layout.channels == 2;
}

// False for a point that is not finite.
static bool sampled(const wg_view *view, int i, double position[3])
{
    for (int axis = 0; axis < 3; axis++)
        position[axis] =
            axis < view->layout.channels ? wg_cells_get(&view->points.sample, i, 0, axis) : 0;
    return isfinite(position[0] + position[1] + position[2]);
}

// The ball that holds all but the strays, which would otherwise leave the rest a speck.
static double bounding_ball(const wg_view *view, double centre[3])
{
    double radius = 0;
    for (int axis = 0; axis < 3; axis++) {
        double values[SAMPLE], position[3];
        int count = 0;
        for (int i = 0; i < view->points.sample.box.width; i++)
            if (sampled(view, i, position))
                values[count++] = position[axis];
        wg_sort_doubles(values, count);
        double low = count ? values[count / 100] : 0,
               high = count ? values[count - 1 - count / 100] : 0;
        centre[axis] = (low + high) / 2;
        radius = fmax(radius, (high - low) / 2);
    }
    return radius;
}

// The camera holds still unless the cloud has outgrown or left its frame, and then glides.
static void frame_cloud(wg_view *view)
{
    wg_points_camera *camera = &view->points.camera;
    double centre[3], radius = bounding_ball(view, centre), moved = 0;
    if (camera->distance == 0)
        *camera = (wg_points_camera){.yaw = is_flat(view) ? 0 : 0.5,
                                     .pitch = is_flat(view) ? 0 : 0.5,
                                     .distance = HOME_DISTANCE};
    for (int axis = 0; axis < 3; axis++)
        moved = hypot(moved, centre[axis] - camera->centre[axis]);
    double ratio = camera->radius > 0 ? (radius + moved) / camera->radius : INFINITY;
    double weight = ratio > 4 || ratio < 0.1 ? 1 : ratio > 1.4 || ratio < 0.4 ? 0.04 : 0;
    camera->radius += weight * (radius - camera->radius);
    for (int axis = 0; axis < 3; axis++)
        camera->centre[axis] += weight * (centre[axis] - camera->centre[axis]);
}

static bool fetch(wg_view *view, const wg_array *array, bool changed, wg_stream *stream,
                  wg_error *error)
{
    if (!changed)
        return true;
    if (!view->points.cloud)
        view->points.cloud = wg_points_create(view->device, error);
    wg_array sparse;
    wg_view_flatten(array, &sparse);
    sparse.width = (sparse.width - 1) / sample_step(view) + 1;
    sparse.stride *= (size_t)sample_step(view);
    if (!view->points.cloud ||
        !wg_stream_envelope(stream, array, array->channels == 4 ? 3 : -1, 1, view->ranges_on_device,
                            error) ||
        !wg_view_fetch_ranges(&view->range, view->ranges_on_device, 1, stream, error) ||
        !wg_cells_fetch(&view->points.sample, &sparse, (wg_box){.width = sparse.width, .height = 1},
                        stream, error))
        return false;
    frame_cloud(view);
    return wg_points_fill(view->points.cloud, array, stream, error);
}

static void steer(wg_view *view, wg_rect rect, wg_gui_touch touch)
{
    wg_points_camera *camera = &view->points.camera;
    if (touch.double_clicked) {
        *camera = (wg_points_camera){0};
        frame_cloud(view);
    }
    camera->distance = fmin(fmax(camera->distance * pow(0.9, touch.wheel), 0.02), 50);
    if (is_flat(view) || touch.right_held) {
        camera->shift.x += touch.moved.x / rect.height * camera->distance * WG_POINTS_FIELD;
        camera->shift.y -= touch.moved.y / rect.height * camera->distance * WG_POINTS_FIELD;
        return;
    }
    double turn = M_PI / rect.height;
    camera->yaw = remainder(camera->yaw - touch.moved.x * turn, 2 * M_PI);
    camera->pitch = fmin(fmax(camera->pitch + touch.moved.y * turn, -STEEPEST), STEEPEST);
}

// False for an element that is not in the sample or not in front of the camera.
static bool locate(const wg_view *view, wg_rect rect, size_t index, wg_point *at)
{
    size_t step = (size_t)sample_step(view);
    double position[3];
    return index % step == 0 && index / step < (size_t)view->points.sample.box.width &&
           sampled(view, (int)(index / step), position) &&
           wg_points_project(&view->points.camera, rect, position, at);
}

// Only where every point is in the sample: among more, no one of them can be aimed at.
static bool nearest_to(const wg_view *view, wg_rect rect, wg_point mouse, size_t *index)
{
    double reach = wg_dp(10), nearest = reach;
    for (size_t i = 0; sample_step(view) == 1 && i < wg_array_count(&view->layout); i++) {
        wg_point at;
        if (locate(view, rect, i, &at) && hypot(at.x - mouse.x, at.y - mouse.y) < nearest) {
            nearest = hypot(at.x - mouse.x, at.y - mouse.y);
            *index = i;
        }
    }
    return nearest < reach;
}

static void draw_mark(const wg_view *view, wg_rect rect, wg_view_mark mark)
{
    wg_point at;
    if (locate(view, rect, mark.index, &at))
        wg_gui_ring(at, wg_dp(9), mark.colour, wg_dp(2));
}

// The three axes in a corner, turned as the cloud is.
static void draw_compass(const wg_view *view, wg_rect rect)
{
    const wg_rgba colours[] = {wg_theme.axis_x, wg_theme.axis_y, wg_theme.code};
    double side = wg_dp(84);
    wg_rect corner = {rect.x, rect.y + rect.height - side, side, side};
    wg_points_camera camera = {.radius = 1,
                               .yaw = view->points.camera.yaw,
                               .pitch = view->points.camera.pitch,
                               .distance = 5};
    for (int axis = 0; axis < 3; axis++) {
        double tip[3] = {0}, beyond[3] = {0};
        tip[axis] = 1;
        beyond[axis] = 1.35;
        wg_point end, label;
        wg_points_project(&camera, corner, tip, &end);
        wg_points_project(&camera, corner, beyond, &label);
        wg_gui_line(wg_rect_centre(corner), end, wg_faded(colours[axis], 0.8), wg_dp(1.5));
        wg_labelf((wg_rect){label.x - side / 2, label.y, side, 0},
                  (wg_style){WG_FONT_MONO_SMALL, colours[axis], WG_ALIGN_CENTRE, false}, "%c",
                  "xyz"[axis]);
    }
}

typedef struct {
    wg_points *cloud;
    wg_points_look look;
    wg_rect screen;
} cloud_call;

static void draw_cloud(const void *data, wg_rect clip)
{
    const cloud_call *call = data;
    wg_points_draw(call->cloud, &call->look, call->screen, clip);
}

static wg_points_look look_of(const wg_view *view)
{
    wg_range limits = wg_view_limits(view);
    wg_colormap colormap = view->palette.colormap;
    return (wg_points_look){.camera = view->points.camera,
                            .by_value = view->layout.channels == 4 && limits.min != limits.max,
                            .colormap = colormap ? colormap : WG_COLORMAP_COOLWARM,
                            .min = limits.min,
                            .max = limits.max,
                            .background = wg_theme.stage};
}

static bool draw(wg_view *view, wg_rect rect, wg_view_decor decor, wg_gui_touch *touch,
                 size_t *index)
{
    wg_points_look look = look_of(view);
    wg_view_legend(view, &rect, look.by_value ? look.colormap : WG_COLORMAP_COUNT);
    if (rect.height < 1)
        return false;
    *touch = wg_gui_area("points", rect);
    wg_gui_keep_wheel();
    steer(view, rect, *touch);
    bool hovered = touch->hovered && nearest_to(view, rect, touch->mouse, index);

    cloud_call call = {view->points.cloud, look_of(view), rect};
    wg_gui_clip_begin(rect);
    wg_gui_draw_gl(draw_cloud, &call, sizeof call);
    if (!is_flat(view))
        draw_compass(view, rect);
    for (int i = 0; i < decor.mark_count; i++)
        draw_mark(view, rect, decor.marks[i]);
    if (hovered)
        draw_mark(view, rect, (wg_view_mark){*index, wg_theme.text});
    wg_gui_clip_end();
    return hovered;
}

const wg_view_table wg_points_view = {fetch, draw, .has_slices = false};
