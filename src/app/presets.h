// The file that a scene's presets are saved in. docs/settings.md gives its format.
#pragma once

#include "app/session.h"

// NAME.wg beside the scene, or for a built-in scene under the user's config folder. It need not
// exist yet.
const char *wg_presets_path(wg_arena *arena, const char *scene, wg_error *error);

// Has a built-in scene read the user's presets, where there are any; other scenes find theirs by
// themselves. Detach undoes it.
void wg_presets_attach(wg_session *session);
void wg_presets_detach(wg_session *session);

// Writes the preset's line in place of any of that name, or with NULL `settings` removes it. Every
// other byte of the file stays, and a failure leaves all of it as it was.
bool wg_presets_write(const char *path, const char *name, const wg_settings *settings,
                      wg_error *error);
