// A fault that the player did not meet itself, and a line that was found for one.
#include <stdio.h>

#include "app/player_steps.h"

void wg_player_inherit(wg_player *player, const wg_handover *handover)
{
    player->playhead = handover->playhead;
    player->playhead.begun = false;
    wg_playhead_hold(&player->playhead);
    player->run_error = handover->fault;
    player->faulted_stamp = handover->stamp;
    player->has_faulted = true;
    player->problems++;
    wg_text_add(&player->log, handover->log);
}

void wg_player_locate(wg_player *player, const wg_error *found)
{
    wg_search_apply(found, &player->run_error);
    player->problems++;
    wg_text text = {0};
    wg_note_format(&(wg_note){.place = {found->file, found->line}, .message = found->message},
                   &text);
    fputs(wg_text_string(&text), stderr);
    wg_text_free(&text);
}
