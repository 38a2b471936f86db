#include "app/governor.h"

#include <math.h>

// Seconds for a frame. The gap between the first two keeps the size from going to and fro.
static const double AIM = 0.045, TOO_SLOW = 0.09, STILL = 1.5, HOPELESS = 1;

enum { LARGEST_DIVISOR = 8, FRAMES_TO_JUDGE = 4, CHANGES_WITH_STATE = 2 };

static int divisor_for(double cost, double seconds)
{
    return (int)fmin(fmax(ceil(sqrt(cost / seconds)), 1), LARGEST_DIVISOR);
}

int wg_governor_divisor(const wg_governor *governor)
{
    return governor->level + 1;
}

int wg_governor_still_divisor(const wg_governor *governor)
{
    return (int)fmin(divisor_for(governor->cost, STILL), wg_governor_divisor(governor));
}

static void change_to(wg_governor *governor, int divisor)
{
    governor->changes += divisor != wg_governor_divisor(governor);
    governor->level = divisor - 1;
    governor->frames = 0;
}

void wg_governor_measure(wg_governor *governor, double seconds, bool keeps_state)
{
    int divisor = wg_governor_divisor(governor);
    governor->fastest = governor->frames ? fmin(governor->fastest, seconds) : seconds;
    governor->frames++;
    governor->cost = governor->fastest * divisor * divisor;
    bool is_plain = governor->frames >= FRAMES_TO_JUDGE ||
                    (governor->frames >= 2 && governor->fastest > 3 * TOO_SLOW);
    if (!is_plain)
        return;
    int fitting = divisor_for(governor->cost, AIM);
    bool wants_change = governor->fastest > TOO_SLOW || fitting < divisor;
    // Once a simulation is under way, a sharper picture is not worth losing it for.
    bool may_change = !keeps_state || (governor->changes < CHANGES_WITH_STATE &&
                                       (fitting > divisor || governor->changes == 0));
    change_to(governor, wants_change && may_change ? fitting : divisor);
}

bool wg_governor_gives_up(wg_governor *governor, double seconds)
{
    if (seconds < HOPELESS || governor->cost > 0 || governor->level > 0)
        return false;
    governor->level = divisor_for(seconds, AIM) - 1;
    return true;
}
