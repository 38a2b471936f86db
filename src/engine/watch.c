// Folders are watched rather than files, since a save by rename replaces the file. inotify makes it
// prompt; comparing stat makes it sure, on network drives and where a folder itself is replaced.
#include "engine/watch.h"

#include <limits.h>
#include <poll.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"

static const double look_every = 0.2;

typedef struct {
    ino_t inode;
    off_t size;
    int64_t changed; // nanoseconds
} stamp;

typedef struct {
    const char *path;
    int folder; // inotify's number for it
    stamp read; // as it was when read
    stamp seen; // at the last look
} watched;

struct wg_watch {
    int events; // -1 where inotify is used up
    wg_arena arena;
    WG_LIST(watched) files;
    int64_t marked;
    double next_look;
};

static int64_t nanoseconds(struct timespec time)
{
    return time.tv_sec * 1000000000 + time.tv_nsec;
}

static stamp stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (stamp){0};
    return (stamp){status.st_ino, status.st_size, nanoseconds(status.st_ctim)};
}

static bool same(stamp a, stamp b)
{
    return a.inode == b.inode && a.size == b.size && a.changed == b.changed;
}

wg_watch *wg_watch_create(void)
{
    wg_watch *watch = WG_NEW(wg_watch, 1);
    watch->events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    return watch;
}

void wg_watch_destroy(wg_watch *watch)
{
    if (!watch)
        return;
    if (watch->events >= 0)
        close(watch->events);
    wg_arena_free(&watch->arena);
    free(watch);
}

// Empties the queue, and tells whether it held a finished save of one of our files.
static bool take_events(wg_watch *watch)
{
    _Alignas(struct inotify_event) char bytes[1 << 14];
    bool saved = false;
    for (ssize_t got; (got = read(watch->events, bytes, sizeof bytes)) > 0;) {
        for (const char *at = bytes; at < bytes + got;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            WG_EACH (const watched, file, watch->files)
                saved |= event->len && event->wd == file->folder &&
                         strcmp(event->name, wg_path_name(file->path)) == 0;
            at += sizeof *event + event->len;
        }
    }
    return saved;
}

void wg_watch_mark(wg_watch *watch)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    watch->marked = nanoseconds(now);
    take_events(watch);
    WG_EACH (watched, file, watch->files)
        file->read = file->seen = stamp_of(file->path);
}

static watched start_watching(wg_watch *watch, wg_arena *arena, const char *path)
{
    watched file = {.path = wg_arena_strdup(arena, path), .seen = stamp_of(path)};
    file.folder =
        inotify_add_watch(watch->events, wg_path_folder(arena, path), IN_CLOSE_WRITE | IN_MOVED_TO);
    // A file that is new to us may have changed after it was read.
    file.read = file.seen.changed < watch->marked ? file.seen : (stamp){0};
    WG_EACH (const watched, old, watch->files)
        if (strcmp(old->path, path) == 0)
            file.read = old->read;
    return file;
}

void wg_watch_set(wg_watch *watch, const wg_strings *files)
{
    wg_watch fresh = {.events = watch->events, .next_look = wg_now() + look_every};
    WG_EACH (const char *const, path, *files) {
        WG_ARENA_PUSH(&fresh.arena, fresh.files, start_watching(watch, &fresh.arena, *path));
        char target[PATH_MAX];
        struct stat link;
        if (lstat(*path, &link) == 0 && S_ISLNK(link.st_mode) && realpath(*path, target))
            WG_ARENA_PUSH(&fresh.arena, fresh.files, start_watching(watch, &fresh.arena, target));
    }
    WG_EACH (const watched, old, watch->files) {
        bool needed = false;
        WG_EACH (const watched, file, fresh.files)
            needed |= file->folder == old->folder;
        if (!needed)
            inotify_rm_watch(watch->events, old->folder);
    }
    wg_arena_free(&watch->arena);
    *watch = fresh;
}

// A change counts once it has stood still from one look to the next.
static bool look(wg_watch *watch)
{
    bool changed = false, moving = false;
    WG_EACH (watched, file, watch->files) {
        stamp now = stamp_of(file->path);
        changed |= !same(now, file->read);
        moving |= !same(now, file->seen);
        file->seen = now;
    }
    watch->next_look = wg_now() + look_every;
    return changed && !moving;
}

bool wg_watch_wait(wg_watch *watch, int interrupt, double seconds)
{
    for (double end = wg_now() + seconds, now; (now = wg_now()) < end;) {
        struct pollfd sources[] = {{.fd = interrupt, .events = POLLIN},
                                   {.fd = watch->events, .events = POLLIN}};
        double wait = WG_MAX(WG_MIN(end, watch->next_look) - now, 0);
        if (poll(sources, 2, (int)(wait * 1000) + 1) > 0 && sources[0].revents)
            return false;
        if (take_events(watch) || (wg_now() >= watch->next_look && look(watch)))
            return true;
    }
    return false;
}
