/* Finds the file to replace, as a rename would replace a symbolic link and not what it points to.
 */
#pragma once

#include <glib.h>

/* Where `path` leads in the end. That file need not exist. */
char *pxw_follow_links(const char *path);
