#include "media/video.h"

#include <assert.h>
#include <errno.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/file.h"
#include "base/process.h"
#include "media/formats.h"

// Browsers slow down a GIF whose frames last less than 2/100 s.
enum { DEFAULT_FPS = 60, MOST_GIF_FPS = 50, MOST_HELD_PIXELS = 1 << 28 };

struct wg_video {
    wg_video_options options;
    wg_output output;
    pid_t encoder; // 0 once it has ended
    int frames_socket, log_file;
    bool has_frames;
    unsigned char *scratch_row;
};

// Players take untagged video for whichever standard they like, and the colours shift.
#define TO_BT709 "scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_inp,format=yuv420p"
#define BT709_TAGS " -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1"

static void add_mp4_options(const wg_video_options *options, wg_text *words)
{
    int right = options->width % 2, bottom = options->height % 2;
    wg_text_add(words, " -vf ");
    if (right || bottom)
        wg_text_printf(words, "format=gbrp,pad=iw+%d:ih+%d,fillborders=right=%d:bottom=%d,", right,
                       bottom, right, bottom);
    wg_text_add(words, TO_BT709 BT709_TAGS
                " -c:v libx264 -preset veryfast -crf 17 -movflags +faststart -f mp4");
}

static void add_webm_options(const wg_video_options *options, wg_text *words)
{
    (void)options;
    wg_text_add(words, " -vf " TO_BT709 BT709_TAGS
                       " -c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -f webm");
}

// One palette does not flicker, but ffmpeg holds every frame until it has chosen it.
static void add_gif_options(const wg_video_options *options, wg_text *words)
{
    double pixels = (double)options->width * options->height * options->frames;
    bool one_palette = pixels > 0 && pixels <= MOST_HELD_PIXELS;
    wg_text_printf(words,
                   " -vf format=rgb24,split[a][b];[a]palettegen=stats_mode=%s[p];"
                   "[b][p]paletteuse=dither=bayer:bayer_scale=4:new=%d -f gif",
                   one_palette ? "full" : "single", !one_palette);
}

typedef struct {
    const char *ending;
    void (*add_options)(const wg_video_options *options, wg_text *words);
    double most_fps;
} container;

static const container *container_of(const char *path)
{
    static const container containers[] = {{".mp4", add_mp4_options, INFINITY},
                                           {".webm", add_webm_options, INFINITY},
                                           {".gif", add_gif_options, MOST_GIF_FPS}};
    for (int i = 0; i < WG_COUNT(containers); i++)
        if (wg_ends_with(path, containers[i].ending))
            return &containers[i];
    return NULL;
}

bool wg_path_is_video(const char *path)
{
    return container_of(path) != NULL;
}

// The output is descriptor 3, so ffmpeg never sees the user's file name.
static bool run_ffmpeg(wg_video *video, const container *kind, int frames, wg_error *error)
{
    const wg_video_options *options = &video->options;
    wg_text words = {0};
    wg_text_printf(&words,
                   "ffmpeg -nostdin -v error -y -f rawvideo -pix_fmt rgb0 -s %dx%d "
                   "-framerate %.9g -i pipe:0",
                   options->width, options->height,
                   fmin(options->fps > 0 ? options->fps : DEFAULT_FPS, kind->most_fps));
    kind->add_options(options, &words);
    wg_text_add(&words, " -fflags +bitexact file:/dev/fd/3");
    wg_strings argv = {0};
    for (char *rest = words.data; rest;)
        WG_PUSH(argv, strsep(&rest, " "));
    WG_PUSH(argv, NULL);
    const int descriptors[] = {frames, -1, video->log_file, fileno(video->output.stream)};
    bool ok = wg_process_start(&(wg_command){.argv = argv.items, .own_group = true}, descriptors,
                               WG_COUNT(descriptors), &video->encoder, error);
    if (!ok)
        wg_error_append(error, "\nVideo needs it: sudo apt install ffmpeg. "
                               "Frames need nothing: -o frame_%%04d.png");
    free(argv.items);
    wg_text_free(&words);
    return ok;
}

// A socket rather than a pipe, because only a socket can be written without risking SIGPIPE.
static bool start_encoder(wg_video *video, const container *kind, wg_error *error)
{
    int ends[2];
    video->log_file = memfd_create("ffmpeg-log", MFD_CLOEXEC);
    if (video->log_file < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return WG_FAIL(error, WG_LACKING, "cannot connect to ffmpeg: %s", strerror(errno));
    video->frames_socket = ends[0];
    bool ok = run_ffmpeg(video, kind, ends[1], error);
    close(ends[1]);
    return ok;
}

wg_video *wg_video_open(const char *path, const wg_video_options *options, wg_error *error)
{
    assert(options->width > 0 && options->height > 0);
    const container *kind = container_of(path);
    if (!kind) {
        WG_FAIL(error, WG_BAD_USAGE, "'%s' does not end in .mp4, .webm or .gif", path);
        return NULL;
    }
    wg_video *video = WG_NEW(wg_video, 1);
    *video = (wg_video){.options = *options, .frames_socket = -1, .log_file = -1};
    video->scratch_row = wg_alloc(4 * (size_t)options->width);
    if (wg_output_open(&video->output, path, error) && start_encoder(video, kind, error))
        return video;
    wg_video_abandon(video);
    return NULL;
}

// Some versions of ffmpeg exit with 0 on a full disk, so any message counts as a failure too.
static bool end_encoder(wg_video *video, bool expected, wg_error *error)
{
    shutdown(video->frames_socket, SHUT_WR);
    int status = wg_process_wait(video->encoder);
    video->encoder = 0;
    char log[2048] = {0};
    ssize_t length = pread(video->log_file, log, sizeof log - 1, 0);
    if (expected && status == 0 && length <= 0)
        return true;
    if (length > 0 && log[length - 1] == '\n')
        log[length - 1] = '\0';
    wg_place place = {.file = video->output.path};
    return log[0] ? WG_FAIL_AT(error, place, "ffmpeg could not write the video:\n%s", log)
                  : WG_FAIL_AT(error, place, "ffmpeg ended early, with status %d", status);
}

static bool send_all(int socket, const unsigned char *bytes, size_t count)
{
    for (size_t done = 0; done < count;) {
        ssize_t sent = send(socket, bytes + done, count - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += (size_t)WG_MAX(sent, 0);
    }
    return true;
}

bool wg_video_write(wg_video *video, const wg_array *rgba8, wg_error *error)
{
    int width = video->options.width, height = video->options.height;
    assert(video->encoder && rgba8->width == width && WG_MAX(rgba8->height, 1) == height);
    wg_array plain = wg_array_rgba8(NULL, width, height);
    int rows_at_once = wg_array_same_layout(rgba8, &plain) ? height : 1;
    for (int y = 0; y < height; y += rows_at_once)
        if (!send_all(video->frames_socket, wg_picture_row(rgba8, y, video->scratch_row),
                      4 * (size_t)width * (size_t)rows_at_once))
            return end_encoder(video, false, error);
    video->has_frames = true;
    return true;
}

bool wg_video_finish(wg_video *video, wg_error *error)
{
    assert(video->encoder);
    bool ok = video->has_frames ||
              WG_FAIL_AT(error, (wg_place){.file = video->output.path}, "the video has no frames");
    ok = ok && end_encoder(video, true, error) && wg_output_commit(&video->output, error);
    wg_video_abandon(video);
    return ok;
}

void wg_video_abandon(wg_video *video)
{
    if (!video)
        return;
    if (video->encoder) {
        kill(-video->encoder, SIGKILL);
        wg_process_wait(video->encoder);
    }
    if (video->frames_socket >= 0)
        close(video->frames_socket);
    if (video->log_file >= 0)
        close(video->log_file);
    wg_output_abandon(&video->output);
    free(video->scratch_row);
    free(video);
}
