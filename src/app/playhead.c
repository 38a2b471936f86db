#include "app/playhead.h"

#include <math.h>

wg_playhead wg_playhead_start(double time, double fps, bool exact)
{
    return (wg_playhead){.start = time, .fps = fps, .exact = exact, .time = time, .span = 15};
}

double wg_playhead_wait(const wg_playhead *playhead, double now)
{
    // A little early is on time, or a display of the same rate would miss every other frame.
    return playhead->exact ? 0 : fmax(playhead->due - 0.25 / playhead->fps - now, 0);
}

void wg_playhead_advance(wg_playhead *playhead, double now)
{
    double period = 1 / playhead->fps;
    if (playhead->begun) {
        playhead->number++;
        if (playhead->exact)
            playhead->time = playhead->start + (double)playhead->number / playhead->fps;
        else
            playhead->time += playhead->last_tick > 0 ? now - playhead->last_tick : period;
    }
    while (playhead->span < playhead->time)
        playhead->span *= 2;
    playhead->begun = true;
    playhead->last_tick = now;
    playhead->due = fmax(playhead->due + period, now + period / 2);
}

void wg_playhead_hold(wg_playhead *playhead)
{
    playhead->last_tick = 0;
}
