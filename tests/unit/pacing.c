// The player's time and resolution, against made-up clocks.
#include "app/governor.h"
#include "app/playhead.h"
#include "support/test.h"

// Plays a scene that takes `cost` seconds at full resolution, and counts the changes of size.
static int play(wg_governor *governor, double cost, int frames, bool keeps_state)
{
    int changes = 0;
    for (int i = 0; i < frames; i++) {
        int divisor = wg_governor_divisor(governor);
        wg_governor_measure(governor, cost / (divisor * divisor), keeps_state);
        changes += wg_governor_divisor(governor) != divisor;
    }
    return changes;
}

TEST(any_steady_scene_settles_at_once_on_a_live_size)
{
    for (int milliseconds = 1; milliseconds < 4000; milliseconds += 7) {
        double cost = milliseconds / 1000.0;
        wg_governor governor = {0};
        assert_int_equal(play(&governor, cost, 100, false), cost > 0.09);
        int divisor = wg_governor_divisor(&governor);
        REQUIRE(cost / (divisor * divisor) <= 0.09);
    }
}

TEST(a_hiccup_changes_nothing_and_a_lighter_scene_gets_its_pixels_back)
{
    wg_governor governor = {0};
    for (int i = 0; i < 20; i++)
        assert_int_equal(play(&governor, 2, 1, false) + play(&governor, 0.01, 2, false), 0);
    play(&governor, 0.5, 20, false);
    REQUIRE(wg_governor_divisor(&governor) > 1 && wg_governor_still_divisor(&governor) == 1);
    play(&governor, 0.01, 20, false);
    assert_int_equal(wg_governor_divisor(&governor), 1);
}

TEST(a_simulation_is_not_restarted_over_and_over)
{
    wg_governor governor = {0};
    int changes = 0;
    for (int i = 0; i < 20; i++)
        changes += play(&governor, i % 2 ? 0.01 : 1, 20, true);
    REQUIRE(changes <= 2);
    REQUIRE(wg_governor_divisor(&governor) > 1);
}

TEST(only_a_first_frame_is_given_up_and_only_once)
{
    wg_governor governor = {0};
    REQUIRE(!wg_governor_gives_up(&governor, 0.2));
    REQUIRE(wg_governor_gives_up(&governor, 1.2) && wg_governor_divisor(&governor) > 1);
    REQUIRE(!wg_governor_gives_up(&governor, 3));
}

TEST(frames_keep_to_the_rate_on_any_display)
{
    const int displays[] = {60, 75, 144, 1000};
    for (int i = 0; i < WG_COUNT(displays); i++) {
        wg_playhead playhead = wg_playhead_start(5, 60, false);
        for (int refresh = 0; refresh <= 10 * displays[i]; refresh++) {
            double now = 100 + (double)refresh / displays[i];
            if (wg_playhead_wait(&playhead, now) == 0)
                wg_playhead_advance(&playhead, now);
        }
        REQUIRE_NEAR((double)playhead.number, 600, 2);
        REQUIRE_NEAR(playhead.time, 15, 0.02);
    }
}

TEST(time_stands_still_while_it_is_held)
{
    wg_playhead playhead = wg_playhead_start(0, 10, false);
    wg_playhead_advance(&playhead, 100);
    wg_playhead_hold(&playhead);
    wg_playhead_advance(&playhead, 500);
    REQUIRE_NEAR(playhead.time, 0.1, 1e-12);
}

TEST_MAIN(cmocka_unit_test(any_steady_scene_settles_at_once_on_a_live_size),
          cmocka_unit_test(a_hiccup_changes_nothing_and_a_lighter_scene_gets_its_pixels_back),
          cmocka_unit_test(a_simulation_is_not_restarted_over_and_over),
          cmocka_unit_test(only_a_first_frame_is_given_up_and_only_once),
          cmocka_unit_test(frames_keep_to_the_rate_on_any_display),
          cmocka_unit_test(time_stands_still_while_it_is_held))
