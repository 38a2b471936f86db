// The window: a player with a panel beside it.
#pragma once

#include "app/supervisor.h"

// Runs until the window is closed or the session's frames are done, and keeps `session` up to date
// with all that the user sets. Its scene's path must be resolved. Main thread only. With a
// supervisor, which may be NULL, losing the GPU ends the process and another takes over.
wg_status wg_ui_run(wg_session *session, wg_supervisor *supervisor, wg_error *error);
