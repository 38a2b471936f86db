#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

const char *wg_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *wg_path_stem(wg_arena *arena, const char *path)
{
    const char *name = wg_path_name(path), *dot = strrchr(name, '.');
    return wg_arena_strndup(arena, name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

const char *wg_path_folder(wg_arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : wg_arena_strndup(arena, path, (size_t)(slash - path));
}

const char *wg_path_join(wg_arena *arena, const char *folder, const char *name)
{
    if (name[0] == '/' || strcmp(folder, ".") == 0)
        return wg_arena_strdup(arena, name);
    return wg_arena_printf(arena, "%s%s%s", folder, wg_ends_with(folder, "/") ? "" : "/", name);
}

const char *wg_path_absolute(wg_arena *arena, const char *path)
{
    char here[PATH_MAX];
    return wg_path_join(arena, getcwd(here, sizeof here) ? here : ".", path);
}

const char *wg_path_unused(wg_arena *arena, const char *stem, const char *ending)
{
    const char *path = wg_arena_printf(arena, "%s%s", stem, ending);
    for (int number = 2; wg_file_exists(path); number++)
        path = wg_arena_printf(arena, "%s-%d%s", stem, number, ending);
    return path;
}

const char *wg_program_path(wg_arena *arena)
{
    char path[PATH_MAX];
    ssize_t length = readlink("/proc/self/exe", path, sizeof path);
    return wg_arena_strndup(arena, path, length > 0 ? (size_t)length : 0);
}

// share/warpglass lies beside the program in a build tree, and one folder up once installed.
const char *wg_data_path(wg_arena *arena, const char *name)
{
    const char *folder = wg_path_folder(arena, wg_program_path(arena));
    const char *data = wg_path_join(arena, folder, "share/warpglass");
    if (!wg_file_exists(data))
        data = wg_path_join(arena, wg_path_folder(arena, folder), "share/warpglass");
    return wg_path_join(arena, data, name);
}

bool wg_folder_make(const char *path, wg_error *error)
{
    char *part = wg_strdup(path);
    for (char *slash = strchr(part, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(part, 0700);
        *slash = '/';
    }
    free(part);
    return mkdir(path, 0700) == 0 || errno == EEXIST ||
           WG_FAIL(error, WG_LACKING, "cannot make the folder %s: %s", path, strerror(errno));
}

static const char *user_folder(wg_arena *arena, const char *variable, const char *in_home,
                               wg_error *error)
{
    const char *root = getenv(variable), *home = getenv("HOME");
    if (!root || root[0] != '/')
        root = home && home[0] == '/' ? wg_path_join(arena, home, in_home) : NULL;
    if (!root) {
        WG_FAIL(error, WG_LACKING, "neither %s nor HOME names a folder", variable);
        return NULL;
    }
    const char *folder = wg_path_join(arena, root, "warpglass");
    return wg_folder_make(folder, error) ? folder : NULL;
}

static const char *temp_root(void)
{
    const char *root = getenv("TMPDIR");
    return root && root[0] == '/' ? root : "/tmp";
}

// The cache holds code that we load, so nobody else may be able to write there.
static bool is_private(const char *folder)
{
    struct stat status;
    return stat(folder, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           ((status.st_mode & 077) == 0 || chmod(folder, 0700) == 0) && access(folder, W_OK) == 0;
}

const char *wg_cache_folder(wg_arena *arena, wg_error *error)
{
    wg_error no_home;
    const char *folder = user_folder(arena, "XDG_CACHE_HOME", ".cache", &no_home);
    if (folder && is_private(folder))
        return folder;
    folder = wg_arena_printf(arena, "%s/warpglass-cache-%u", temp_root(), geteuid());
    struct stat link;
    if (wg_folder_make(folder, error) && lstat(folder, &link) == 0 && !S_ISLNK(link.st_mode) &&
        is_private(folder))
        return folder;
    WG_FAIL(error, WG_LACKING, "no private cache folder; set XDG_CACHE_HOME to a folder of yours");
    return NULL;
}

const char *wg_config_folder(wg_arena *arena, wg_error *error)
{
    return user_folder(arena, "XDG_CONFIG_HOME", ".config", error);
}

static char nest[PATH_MAX];

const char *wg_temp_nest(void)
{
    snprintf(nest, sizeof nest, "%s/warpglass-XXXXXX", temp_root());
    return mkdtemp(nest);
}

const char *wg_temp_folder(wg_arena *arena, wg_error *error)
{
    // A cleaner of old files may have taken the nest from under a window that stays open for weeks.
    const char *root = is_private(nest) ? nest : temp_root();
    char *folder = wg_arena_printf(arena, "%s/warpglass-XXXXXX", root);
    if (mkdtemp(folder))
        return folder;
    WG_FAIL(error, WG_LACKING, "cannot make a folder in %s: %s", temp_root(), strerror(errno));
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void wg_folder_remove(const char *path)
{
    if (path)
        nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
