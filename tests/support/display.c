#include "support/display.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/process.h"
#include "support/test.h"

static pid_t server, owner;

static void stop_server(void)
{
    if (getpid() != owner) // but a test's forked child
        return;
    kill(server, SIGTERM);
    wg_process_wait(server);
}

// The server picks a free display, and writes its number to `report` once it takes clients.
static void start_server(int report)
{
    // setpriv ends the server even when the test crashes.
    const char *argv[] = {"setpriv", "--pdeathsig", "TERM", "Xvfb",         "-displayfd",
                          "3",       "-screen",     "0",    "1920x1080x24", "-nolisten",
                          "tcp",     "-noreset",    NULL};
    const char *environment[] = {"__GLX_VENDOR_LIBRARY_NAME", NULL};
    const int descriptors[] = {-1, -1, -1, report};
    wg_command command = {.argv = argv, .environment = environment};
    wg_error error;
    REQUIRE_OK(wg_process_start(&command, descriptors, WG_COUNT(descriptors), &server, &error),
               error);
    owner = getpid();
    atexit(stop_server);
}

void test_display_start(void)
{
    if (server)
        return;
    if (!wg_process_find(&test_arena, "Xvfb")) {
        printf("skipped: no Xvfb\n");
        test_end(0);
        exit(TEST_SKIPPED);
    }
    int ends[2];
    REQUIRE(pipe2(ends, O_CLOEXEC) == 0);
    start_server(ends[1]);
    close(ends[1]);

    char display[16] = ":";
    FILE *report = fdopen(ends[0], "r");
    if (!report || !fgets(display + 1, sizeof display - 1, report))
        FAIL("Xvfb did not start");
    fclose(report);
    display[strcspn(display, "\n")] = '\0';
    setenv("DISPLAY", display, 1);
    unsetenv("WAYLAND_DISPLAY");
    // Xvfb has no driver of its own, so GL reaches the GPU only when it is named.
    if (test_on_gpu())
        setenv("__GLX_VENDOR_LIBRARY_NAME", "nvidia", 0);
}

void test_display_ensure(void)
{
    const char *display = getenv("DISPLAY");
    if (!display || !*display)
        test_display_start();
}
