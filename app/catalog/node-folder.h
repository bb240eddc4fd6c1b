/* Reads a folder of the user's node files. A file is read again only once it has changed. Safe on
 * any thread. Private to this layer. */
#pragma once

#include "catalog/node-type.h"

/* Immutable. Exactly one of `type`, `document` and `fault` is set. */
typedef struct {
  char *path;
  char *name;            /* of its function or group; failing that, of the file */
  char *likely_name;     /* of a file that could not be read: what it seems to define, or NULL */
  PxwNodeType *type;     /* of a file in C */
  PxwDocument *document; /* of a .weld file, whose meaning depends on the other nodes */
  char *fault;           /* starts with FILE:LINE:COLUMN */
  char *stamp;           /* private */
} PxwNodeFile;

/* A faulty file has both of its names, so that a call meets its fault and not another node. */
gboolean pxw_node_file_is_called(const PxwNodeFile *file, const char *name);

/* Of PxwNodeFile, sorted by path; the array keeps them alive. Empty if there is no such folder. */
GPtrArray *pxw_node_folder_read(const char *folder);
