// MP4, WebM and GIF, encoded by ffmpeg in a process of its own while the caller makes the next
// frame. Ctrl-C on the terminal does not reach it, so the caller can still finish the file.
// One thread at a time.
#pragma once

#include "base/array.h"

typedef struct wg_video wg_video;

typedef struct {
    int width, height; // an MP4 repeats its last column or row to make an odd size even
    double fps;        // default 60; a GIF keeps every frame and plays at 50 or less
    int frames;        // how many are planned, if known: a short GIF gets one palette for all
} wg_video_options;

// Whether the name ends in .mp4, .webm or .gif.
bool wg_path_is_video(const char *path);
// Fails with WG_LACKING where there is no ffmpeg.
wg_video *wg_video_open(const char *path, const wg_video_options *options, wg_error *error);
// `rgba8` is in host memory, in any layout; alpha is ignored. Waits while the encoder is behind.
// After a failure the video can only be abandoned.
bool wg_video_write(wg_video *video, const wg_array *rgba8, wg_error *error);
// Each of these ends the video. Only a successful finish touches the file at `path`.
bool wg_video_finish(wg_video *video, wg_error *error);
void wg_video_abandon(wg_video *video); // takes NULL
