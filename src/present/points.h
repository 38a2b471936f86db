// A cloud of points, drawn from a vertex buffer that the device fills: a registered one, or where
// that fails a copy. Their light adds up, so that a million of them show where they are dense.
#pragma once

#include "base/rect.h"
#include "device/device.h"

// The height in view for each unit of distance.
#define WG_POINTS_FIELD 0.75

// It orbits a ball, with y up. Yaw 0 and pitch 0 look along -z.
typedef struct {
    double centre[3], radius;
    double yaw, pitch;
    double distance; // in radii
    wg_point shift;  // of the ball, rightwards and upwards, in radii
} wg_points_camera;

typedef struct {
    wg_points_camera camera;
    bool by_value; // the fourth channel goes through the map; otherwise all have one colour
    wg_colormap colormap;
    double min, max;
    wg_rgba background;
} wg_points_look;

typedef struct wg_points wg_points;

// It belongs to the current GL context.
wg_points *wg_points_create(wg_device *device, wg_error *error);
void wg_points_destroy(wg_points *points); // takes NULL

// Elements of 2 to 4 floats or doubles.
bool wg_points_can_draw(const wg_array *array);
// Takes the positions from an array in device memory. It may wait for the stream.
bool wg_points_fill(wg_points *points, const wg_array *array, wg_stream *stream, wg_error *error);
bool wg_points_are_registered(const wg_points *points);

// Covers `screen`, by the rules of wg_surface_draw. An unchanged picture is not worked out again.
void wg_points_draw(wg_points *points, const wg_points_look *look, wg_rect screen, wg_rect clip);
// Where draw puts a position; false for one behind the camera.
bool wg_points_project(const wg_points_camera *camera, wg_rect screen, const double position[3],
                       wg_point *at);
