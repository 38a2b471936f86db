// The window: a player with a panel beside it.
#pragma once

#include "app/session.h"

// Runs until the window is closed or the session's frames are done, and keeps `session` up to date
// with all that the user sets. Its scene's path must be resolved. Main thread only.
wg_status wg_ui_run(wg_session *session, wg_error *error);
