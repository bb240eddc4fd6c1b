/* The user's state folder, where the editor keeps what must not lie beside a graph. */
#pragma once

#include <glib.h>

/* The path of `name` in one of its folders, or with a NULL `name` of that folder. */
char *pxw_state_get_path(const char *folder, const char *name);
/* Creates the folder that `path` is in, for the user alone. */
gboolean pxw_state_make_room(const char *path, GError **error);
/* Replaces the file whole or not at all. */
gboolean pxw_state_write(const char *path, const char *text, GError **error);
