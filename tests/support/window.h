// Runs the real program in a window, on an X display of its own, and uses it as a person would.
// Each `await` polls until its condition holds, and fails the test after a generous deadline.
#pragma once

#include <sys/types.h>

#include "base/colormap.h"
#include "base/rect.h"
#include "support/cli.h"

// A drag to TEST_PANEL_END passes the end of any slider, and raises no label over the canvas.
enum { TEST_PANEL_WIDTH = 372, TEST_PANEL_END = 356 };

// One window at a time: opening one ends any that a failed test has left. `arguments` ends with
// NULL, and follows --backend and a timeout fit for a busy machine.
void test_window_open(const char *const *arguments);
#define WINDOW_OPEN(...) test_window_open((const char *const[]){__VA_ARGS__, NULL})
// The same for any program, whose window has this in its title.
void test_window_run(const char *const *argv, const char *title);
// Quits by its key, and requires exit status 0.
void test_window_close(void);
int test_window_await_exit(void); // as wg_process_wait gives it
pid_t test_window_pid(void);      // of the window's own process, which is not the supervisor
// Waits for the window of another process than that one, and turns to it.
void test_window_follow(pid_t before);
wg_rect test_window_place(void); // on the screen
void test_window_move(int x, int y);
void test_window_forget_preferences(void); // the size and scale that closed windows have left

// Positions are within the window.
void test_window_key(const char *key);   // as xdotool names it: "ctrl+plus"
void test_window_type(const char *text); // a final \n is Enter
void test_window_hover(wg_point at);
void test_window_click(wg_point at);
void test_window_drag(wg_point from, wg_point to);
void test_window_wheel(wg_point at, int notches); // up is positive
void test_window_resize(int width, int height);
void test_window_minimise(bool minimised); // as a window manager would
void test_window_drop(const char *path);   // as a file manager would

// What is on the screen, as RGBA8. It lasts until the next call, or await.
wg_array test_window_capture(void);
wg_rgba test_colour_at(const wg_array *picture, int x, int y);
const char *test_window_stderr(void); // so far

// `*waited` starts as 0. Sleeps a little, or fails the test if it has waited too long for `what`.
void test_window_wait(double *waited, const char *what);
#define AWAIT(condition)                                                                           \
    for (double waited = 0; !(condition);)                                                         \
    test_window_wait(&waited, #condition)

void test_window_await_title(const char *part);
void test_window_await_stderr(const char *part);
// The middle of the first square of this size and colour, from the top, in the window.
wg_point test_window_await_square(wg_rgba colour, int side);
wg_point test_window_await_knob(void); // of the panel's first slider

// A scene in which every pixel tells its place and the canvas's size. `blue` is a C expression;
// `level` is a param from 0 to 255, 40 by default.
const char *test_pattern_scene(const char *blue);
// Whether that scene's picture fills exactly this part of `picture`.
bool test_shows_pattern(const wg_array *picture, wg_rect canvas, int blue);
void test_window_await_pattern(wg_rect canvas, int blue);
