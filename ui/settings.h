/* The user's preferences, under the keys of data/org.pixweld.Pixweld.gschema.xml.
 *
 * A program that was copied away from its schema still runs, and remembers nothing. */
#pragma once

#include <gio/gio.h>

/* Looks for the schema in the build folder or prefix of `program`, then among the system's. */
void pxw_settings_open(const char *program);

/* As g_settings_get(). FALSE, leaving the arguments alone, if there is no schema. */
gboolean pxw_settings_get(const char *key, const char *format, ...);
/* Consumes a floating `value`. */
void pxw_settings_set(const char *key, GVariant *value);

/* URIs, the latest first. */
GStrv pxw_settings_list_recent(void);
void pxw_settings_add_recent(const char *path);
