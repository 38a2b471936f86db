#include "support/window.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/process.h"
#include "media/media.h"
#include "support/desktop.h"
#include "support/display.h"
#include "widgets/theme.h"

// The cpu back end may be sharing two cores with a sanitizer build.
#define DEADLINE (test_on_gpu() ? 30.0 : 90.0)
static const char MESSAGES[] = "window.err";

static struct {
    pid_t pid;
    unsigned long window;
    const char *id; // the same, for xdotool
} running;

static void end_leftover(void)
{
    if (running.pid) {
        kill(running.pid, SIGKILL);
        wg_process_wait(running.pid);
    }
    running.pid = 0;
    // Its window goes a little later, with the supervisor's child.
    for (double deadline = wg_now() + DEADLINE; test_desktop_find(" - warpglass ("); wg_sleep(0.02))
        REQUIRE(wg_now() < deadline);
}

static void xdotool(const char *const *argv)
{
    wg_process_result result = {0};
    wg_error error;
    REQUIRE_OK(wg_process_run(&(wg_command){.argv = argv}, NULL, DEADLINE, &result, &error), error);
    if (result.status != 0)
        FAIL("xdotool %s: %s", argv[1], wg_text_string(&result.err));
    wg_process_result_free(&result);
}
#define XDOTOOL(...) xdotool((const char *const[]){"xdotool", __VA_ARGS__, NULL})

static const char *number(double value)
{
    return wg_arena_printf(&test_arena, "%.0f", value);
}

const char *test_window_stderr(void)
{
    return test_read(MESSAGES);
}

static const char *keep_evidence(void)
{
    static int failures;
    const char *path = test_build_path(
        wg_arena_printf(&test_arena, "%s-%d.png", program_invocation_short_name, ++failures));
    wg_array picture = test_window_capture();
    return picture.data && wg_png_write(path, &picture, &(wg_error){0}) ? path : "no picture";
}

void test_window_wait(double *waited, const char *what)
{
    int status;
    if (waitpid(running.pid, &status, WNOHANG) == running.pid) {
        running.pid = 0;
        FAIL("the program ended (wait status %d) before %s\n%s", status, what,
             test_window_stderr());
    }
    if (*waited == 0)
        *waited = wg_now();
    if (wg_now() - *waited > DEADLINE)
        FAIL("waited in vain for %s; see %s\n%s", what, keep_evidence(), test_window_stderr());
    wg_sleep(0.05);
}

// The command is `first`, then `arguments` up to their NULL.
static void start_program(const char *const *first, int count, const char *const *arguments)
{
    test_display_start();
    if (!wg_process_find(&test_arena, "xdotool"))
        skip();
    end_leftover();
    XDOTOOL("mousemove", "1900", "1060");
    const char *guard[] = {"setpriv", "--pdeathsig", "KILL"};
    wg_strings argv = {0};
    for (int i = 0; i < WG_COUNT(guard) + count; i++)
        WG_ARENA_PUSH(&test_arena, argv,
                      i < WG_COUNT(guard) ? guard[i] : first[i - WG_COUNT(guard)]);
    do
        WG_ARENA_PUSH(&test_arena, argv, *arguments);
    while (*arguments++);
    int messages = open(MESSAGES, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    const int descriptors[] = {-1, messages, messages};
    wg_error error;
    REQUIRE_OK(wg_process_start(&(wg_command){.argv = argv.items}, descriptors,
                                WG_COUNT(descriptors), &running.pid, &error),
               error);
    close(messages);
}

void test_window_open(const char *const *arguments)
{
    const char *first[] = {test_build_path("warpglass"), "--backend", test_backend(), "--timeout",
                           "300"};
    start_program(first, WG_COUNT(first), arguments);
    test_window_follow(0);
}

static void focus(void)
{
    running.id = wg_arena_printf(&test_arena, "%lu", running.window);
    XDOTOOL("windowfocus", running.id);
}

void test_window_run(const char *const *argv, const char *title)
{
    start_program(NULL, 0, argv);
    AWAIT((running.window = test_desktop_find(title)) != 0);
    focus();
}

void test_window_follow(pid_t before)
{
    AWAIT((running.window = test_desktop_find(" - warpglass (")) != 0 && test_window_pid() != 0 &&
          test_window_pid() != before);
    focus();
}

int test_window_await_exit(void)
{
    int status = 0;
    for (double deadline = wg_now() + DEADLINE; waitpid(running.pid, &status, WNOHANG) == 0;) {
        REQUIRE(wg_now() < deadline);
        wg_sleep(0.02);
    }
    running.pid = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void test_window_close(void)
{
    test_window_key("ctrl+q");
    int status = test_window_await_exit();
    if (status != 0)
        FAIL("the program ended with status %d\n%s", status, test_window_stderr());
}

void test_window_forget_preferences(void)
{
    remove(wg_path_join(&test_arena, getenv("XDG_CONFIG_HOME"), "warpglass/window.conf"));
}

pid_t test_window_pid(void)
{
    return test_desktop_pid(running.window);
}

wg_rect test_window_place(void)
{
    return test_desktop_place(running.window);
}

void test_window_move(int x, int y)
{
    XDOTOOL("windowmove", running.id, number(x), number(y));
}

void test_window_key(const char *key)
{
    XDOTOOL("key", key);
}

void test_window_type(const char *text)
{
    // xdotool would type a line feed, which is no key of today's keyboards.
    XDOTOOL("type", "--", wg_arena_strndup(&test_arena, text, strcspn(text, "\n")));
    if (strchr(text, '\n'))
        test_window_key("Return");
}

#define MOVE_TO(point) "mousemove", "--window", running.id, number((point).x), number((point).y)

void test_window_hover(wg_point at)
{
    XDOTOOL(MOVE_TO(at));
}

void test_window_click(wg_point at)
{
    XDOTOOL(MOVE_TO(at), "click", "1");
}

void test_window_drag(wg_point from, wg_point to)
{
    XDOTOOL(MOVE_TO(from), "mousedown", "1", MOVE_TO(to), "mouseup", "1");
}

void test_window_wheel(wg_point at, int notches)
{
    XDOTOOL(MOVE_TO(at), "click", "--repeat", number(abs(notches)), notches > 0 ? "4" : "5");
}

void test_window_resize(int width, int height)
{
    XDOTOOL("windowsize", running.id, number(width), number(height));
}

void test_window_minimise(bool minimised)
{
    test_desktop_minimise(running.window, minimised);
}

void test_window_drop(const char *path)
{
    test_desktop_drop(running.window, wg_path_absolute(&test_arena, path), DEADLINE);
}

wg_array test_window_capture(void)
{
    return test_desktop_capture(running.window);
}

wg_rgba test_colour_at(const wg_array *picture, int x, int y)
{
    REQUIRE(x < picture->width && y < picture->height);
    return ((const wg_rgba *)picture->data)[y * picture->width + x];
}

void test_window_await_title(const char *part)
{
    for (double waited = 0; !test_desktop_find(part);)
        test_window_wait(&waited, part);
}

void test_window_await_stderr(const char *part)
{
    for (double waited = 0; !strstr(test_window_stderr(), part);)
        test_window_wait(&waited, part);
}

static bool has_colour(const wg_array *picture, int x, int y, wg_rgba colour)
{
    wg_rgba there = test_colour_at(picture, x, y);
    return there.r == colour.r && there.g == colour.g && there.b == colour.b;
}

static bool find_square(wg_rgba colour, int side, wg_point *middle)
{
    wg_array picture = test_window_capture();
    for (int y = 0; y + side <= picture.height; y++)
        for (int x = 0; x + side <= picture.width; x++) {
            int same = 0;
            while (same < side * side &&
                   has_colour(&picture, x + same % side, y + same / side, colour))
                same++;
            *middle = (wg_point){x + side / 2.0, y + side / 2.0};
            if (same == side * side)
                return true;
        }
    return false;
}

wg_point test_window_await_square(wg_rgba colour, int side)
{
    wg_point middle;
    AWAIT(find_square(colour, side, &middle));
    return middle;
}

wg_point test_window_await_knob(void)
{
    return test_window_await_square(wg_theme.text, 8);
}

const char *test_pattern_scene(const char *blue)
{
    return wg_arena_printf(
        &test_arena,
        "// wg: param level default=40 min=0 max=255\n"
        "__global__ void pattern(uchar4 *pixels, int width, int height, int level)\n"
        "{\n"
        "    int x = blockIdx.x * blockDim.x + threadIdx.x;\n"
        "    int y = blockIdx.y * blockDim.y + threadIdx.y;\n"
        "    if (x >= width || y >= height) return;\n"
        "    int blue = %s;\n"
        "    pixels[y * width + x] =\n"
        "        make_uchar4((7 * x + width) %% 256, (5 * y + height) %% 256, blue, 0);\n"
        "}\n",
        blue);
}

bool test_shows_pattern(const wg_array *picture, wg_rect canvas, int blue)
{
    int left = (int)canvas.x, top = (int)canvas.y;
    int width = (int)canvas.width, height = (int)canvas.height;
    if (left + width > picture->width || top + height > picture->height)
        return false;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            wg_rgba expected = {(unsigned char)(7 * x + width), (unsigned char)(5 * y + height),
                                (unsigned char)blue, 255};
            if (!has_colour(picture, left + x, top + y, expected))
                return false;
        }
    return true;
}

void test_window_await_pattern(wg_rect canvas, int blue)
{
    const char *what = wg_arena_printf(&test_arena, "the pattern at %.0fx%.0f with blue %d",
                                       canvas.width, canvas.height, blue);
    for (double waited = 0;; test_window_wait(&waited, what)) {
        wg_array picture = test_window_capture();
        if (test_shows_pattern(&picture, canvas, blue))
            return;
    }
}
