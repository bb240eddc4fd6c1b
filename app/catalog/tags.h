/* The tags of a header. Private to this layer. */
#pragma once

#include "catalog/tag-cursor.h"

/* Reads `text`, a tag from its @ on, which starts at `base` in the file. `seen` is a set that
 * starts empty with each header. */
void pxw_tag_read(PxwHeader *header, const char *text, guint base, GHashTable *seen);

gboolean pxw_tag_read_param(PxwTagCursor *cursor);
gboolean pxw_tag_read_input(PxwTagCursor *cursor);
