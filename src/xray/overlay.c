#include <math.h>

#include "xray/state.h"

const char *const wg_overlay_names[WG_OVERLAY_COUNT] = {
    "none",   "block",      "warp",       "lane",  "sm",    "order",
    "cycles", "divergence", "coalescing", "banks", "writes"};

static const struct {
    wg_probes_kind probes;
    wg_measure measure;
    wg_overlay_info info;
} overlays[WG_OVERLAY_COUNT] = {
    [WG_OVERLAY_NONE] = {.info = {"None", "The picture as the kernel wrote it.", .unit = "",
                                  .low = "", .high = ""}},
    [WG_OVERLAY_BLOCK] = {WG_PROBES_WRITERS,
                          WG_MEASURE_BLOCK,
                          {"Block",
                           "The threads of one block run on one SM, and only they can share "
                           "memory and wait for each other.",
                           true, .unit = "a block", .low = "", .high = ""}},
    [WG_OVERLAY_WARP] = {WG_PROBES_WRITERS,
                         WG_MEASURE_WARP,
                         {"Warp",
                          "A warp is 32 threads with consecutive IDs, which take each instruction "
                          "together. The block's shape decides the warp's.",
                          true, .unit = "a warp", .low = "", .high = ""}},
    [WG_OVERLAY_LANE] = {WG_PROBES_WRITERS,
                         WG_MEASURE_LANE,
                         {"Lane",
                          "A thread's lane is its ID modulo 32. Neighbouring lanes should touch "
                          "neighbouring memory.",
                          false,
                          {WG_COLORMAP_TURBO, true, true, 0, 31},
                          "lane",
                          "first",
                          "last"}},
    [WG_OVERLAY_SM] = {WG_PROBES_WRITERS,
                       WG_MEASURE_SM,
                       {"SM",
                        "The GPU hands each block to whichever multiprocessor has room, so the "
                        "pattern changes from launch to launch.",
                        true, .unit = "an SM", .low = "", .high = ""}},
    [WG_OVERLAY_ORDER] = {WG_PROBES_WRITERS,
                          WG_MEASURE_ORDER,
                          {"Order in time",
                           "Blocks begin in waves, as room comes free. CUDA promises no order, so "
                           "no block may count on another.",
                           false,
                           {WG_COLORMAP_VIRIDIS, true, true, 0, 1},
                           "share of the blocks that began earlier",
                           "first",
                           "last"}},
    [WG_OVERLAY_CYCLES] = {WG_PROBES_WRITERS,
                           WG_MEASURE_TALLY,
                           {"Cycles",
                            "Clock cycles from a thread's start to its end, waiting included. A "
                            "warp takes as long as its slowest lane.",
                            false,
                            {WG_COLORMAP_INFERNO, false, false, 0, 0},
                            "cycles",
                            "quick",
                            "slow"}},
    [WG_OVERLAY_DIVERGENCE] = {WG_PROBES_LANES,
                               WG_MEASURE_TALLY,
                               {"Divergence",
                                "Where the lanes of a warp branch apart, it runs each side in turn "
                                "while the other lanes idle.",
                                false,
                                {WG_COLORMAP_INFERNO, true, true, 32, 1},
                                "active lanes",
                                "together",
                                "alone"}},
    [WG_OVERLAY_COALESCING] =
        {WG_PROBES_SECTORS,
         WG_MEASURE_TALLY,
         {"Coalescing",
          "Global memory moves in 32-byte sectors, and a warp whose addresses "
          "lie apart moves more of them than it uses. Modelled from the "
          "measured addresses.",
          false,
          {WG_COLORMAP_COOLWARM, true, false, 1, 4},
          "times the ideal number of sectors",
          "coalesced",
          "scattered"}},
    [WG_OVERLAY_BANKS] = {WG_PROBES_BANKS,
                          WG_MEASURE_TALLY,
                          {"Bank conflicts",
                           "Shared memory has 32 banks, and lanes that want different words of one "
                           "bank take turns. Modelled from the measured addresses.",
                           false,
                           {WG_COLORMAP_COOLWARM, true, false, 1, 4},
                           "times the ideal number of passes",
                           "no conflict",
                           "in turns"}},
    [WG_OVERLAY_WRITES] = {WG_PROBES_WRITERS,
                           WG_MEASURE_WRITES,
                           {"Writes",
                            "Once is usual. A dark pixel was never written, and one written again "
                            "is wasted work or a race.",
                            false,
                            {WG_COLORMAP_COOLWARM, true, false, 1, 2},
                            "writes",
                            "once",
                            "often"}},
};

const wg_overlay_info *wg_overlay_describe(wg_overlay overlay)
{
    return &overlays[overlay].info;
}

wg_probes_kind wg_overlay_probes(wg_overlay overlay)
{
    return overlays[overlay].probes;
}

wg_measure wg_overlay_measure(wg_overlay overlay)
{
    return overlays[overlay].measure;
}

bool wg_overlay_find(const char *name, wg_overlay *overlay, wg_error *error)
{
    int index = wg_name_index(name, wg_overlay_names, WG_OVERLAY_COUNT);
    if (index < 0)
        return WG_FAIL(error, WG_BAD_USAGE, "there is no overlay '%s'%s", name,
                       wg_name_hint(name, wg_overlay_names, WG_OVERLAY_COUNT).text);
    *overlay = (wg_overlay)index;
    return true;
}

const char *wg_overlay_why_not(wg_overlay overlay, const wg_device *device)
{
    return overlay == WG_OVERLAY_NONE ? NULL : wg_probes_table_of(device)->why_not(overlay);
}

// Steps of the golden ratio round the hues keep neighbours far apart.
wg_rgba wg_overlay_colour(unsigned category)
{
    category %= WG_CATEGORY_COLOURS;
    double hue = category * 0.6180339887, light = 150 + 18.0 * (category % 3);
    unsigned char channels[3];
    for (int c = 0; c < 3; c++)
        channels[c] = (unsigned char)(light + 68 * cos(2 * M_PI * (hue - c / 3.0)));
    return (wg_rgba){channels[0], channels[1], channels[2], 255};
}
