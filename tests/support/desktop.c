#include "support/desktop.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <string.h>

#include "base/clock.h"
#include "base/colormap.h"
#include "support/test.h"

// A window may change or go between two requests, and the caller then just asks again.
static int ignore_error(Display *display, XErrorEvent *event)
{
    (void)display;
    (void)event;
    return 0;
}

static Display *display(void)
{
    static Display *connection;
    if (!connection) {
        connection = XOpenDisplay(NULL);
        REQUIRE(connection);
        XSetErrorHandler(ignore_error);
    }
    return connection;
}

static Atom atom(const char *name)
{
    return XInternAtom(display(), name, False);
}

static bool is_titled(Window window, const char *part)
{
    XWindowAttributes attributes;
    XTextProperty title = {0};
    bool titled = XGetWindowAttributes(display(), window, &attributes) &&
                  attributes.map_state == IsViewable &&
                  XGetTextProperty(display(), window, &title, atom("_NET_WM_NAME")) &&
                  title.value && strstr((const char *)title.value, part);
    XFree(title.value);
    return titled;
}

unsigned long test_desktop_find(const char *part)
{
    Window root, parent, *windows = NULL, found = 0;
    unsigned count = 0;
    XQueryTree(display(), DefaultRootWindow(display()), &root, &parent, &windows, &count);
    for (unsigned i = 0; i < count; i++)
        if (is_titled(windows[i], part))
            found = windows[i];
    XFree(windows);
    return found;
}

pid_t test_desktop_pid(unsigned long window)
{
    XTextProperty property = {0};
    long pid = 0;
    if (XGetTextProperty(display(), window, &property, atom("_NET_WM_PID")) && property.value)
        memcpy(&pid, property.value, sizeof pid);
    XFree(property.value);
    return (pid_t)pid;
}

wg_rect test_desktop_place(unsigned long window)
{
    XWindowAttributes attributes = {0};
    XGetWindowAttributes(display(), window, &attributes);
    return (wg_rect){attributes.x, attributes.y, attributes.width, attributes.height};
}

wg_array test_desktop_capture(unsigned long window)
{
    static wg_rgba pixels[1920 * 1080];
    XWindowAttributes size = {0};
    XGetWindowAttributes(display(), window, &size);
    XImage *image = XGetImage(display(), window, 0, 0, (unsigned)size.width, (unsigned)size.height,
                              AllPlanes, ZPixmap);
    if (!image)
        return (wg_array){0};
    REQUIRE(size.width * size.height <= WG_COUNT(pixels));
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++) {
            unsigned long rgb = XGetPixel(image, x, y);
            pixels[y * size.width + x] = (wg_rgba){
                (unsigned char)(rgb >> 16), (unsigned char)(rgb >> 8), (unsigned char)rgb, 255};
        }
    XDestroyImage(image);
    return wg_array_rgba8((unsigned char *)pixels, size.width, size.height);
}

void test_desktop_minimise(unsigned long window, bool minimised)
{
    const long state[] = {minimised ? IconicState : NormalState, None};
    XChangeProperty(display(), window, atom("WM_STATE"), atom("WM_STATE"), 32, PropModeReplace,
                    (const unsigned char *)state, WG_COUNT(state));
    if (minimised) {
        XUnmapWindow(display(), window);
    } else {
        XMapWindow(display(), window);
        XSetInputFocus(display(), window, RevertToParent, CurrentTime);
    }
    XSync(display(), False);
}

static void send_message(Window to, const char *name, Window from, long second, long third)
{
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = to,
                                .message_type = atom(name),
                                .format = 32,
                                .data.l = {(long)from, second, third}}};
    XSendEvent(display(), to, False, NoEventMask, &event);
}

static void answer(const XSelectionRequestEvent *request, const char *text)
{
    XChangeProperty(display(), request->requestor, request->property, request->target, 8,
                    PropModeReplace, (const unsigned char *)text, (int)strlen(text));
    XEvent reply = {.xselection = {.type = SelectionNotify,
                                   .requestor = request->requestor,
                                   .selection = request->selection,
                                   .target = request->target,
                                   .property = request->property,
                                   .time = request->time}};
    XSendEvent(display(), request->requestor, False, NoEventMask, &reply);
}

// The shortest exchange of the XDND protocol, version 5.
void test_desktop_drop(unsigned long window, const char *absolute_path, double timeout)
{
    Window source =
        XCreateSimpleWindow(display(), DefaultRootWindow(display()), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display(), atom("XdndSelection"), source, CurrentTime);
    send_message(window, "XdndEnter", source, 5L << 24, (long)atom("text/uri-list"));
    send_message(window, "XdndDrop", source, 0, CurrentTime);
    XEvent event;
    for (double deadline = wg_now() + timeout;
         !XCheckTypedEvent(display(), SelectionRequest, &event); wg_sleep(0.01))
        REQUIRE(wg_now() < deadline);
    answer(&event.xselectionrequest, wg_arena_printf(&test_arena, "file://%s\r\n", absolute_path));
    // The source stays, since the window has yet to tell it that the drop is over.
    XSync(display(), False);
}

const char *test_desktop_clipboard(void)
{
    Window reader =
        XCreateSimpleWindow(display(), DefaultRootWindow(display()), 0, 0, 1, 1, 0, 0, 0);
    XConvertSelection(display(), atom("CLIPBOARD"), atom("UTF8_STRING"), atom("TEXT"), reader,
                      CurrentTime);
    XEvent event;
    for (double deadline = wg_now() + 60;
         !XCheckTypedWindowEvent(display(), reader, SelectionNotify, &event); wg_sleep(0.01))
        REQUIRE(wg_now() < deadline);
    XTextProperty property = {0};
    XGetTextProperty(display(), reader, &property, atom("TEXT"));
    const char *text =
        wg_arena_strdup(&test_arena, property.value ? (const char *)property.value : "");
    XFree(property.value);
    XDestroyWindow(display(), reader);
    return text;
}

void test_desktop_set_density(int dots_per_inch)
{
    const char *resource = wg_arena_printf(&test_arena, "Xft.dpi: %d\n", dots_per_inch);
    XChangeProperty(display(), DefaultRootWindow(display()), atom("RESOURCE_MANAGER"),
                    atom("STRING"), 8, PropModeReplace, (const unsigned char *)resource,
                    (int)strlen(resource));
    XSync(display(), False);
}
