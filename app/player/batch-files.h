/* Turns the files, folders and @LISTs that a batch is given into the paths of its inputs. */
#pragma once

#include "media/report.h"

/* The paths in the order given, and a folder's by name; fails if there are none. A file that is
 * named is listed even if it does not exist. The lists themselves are added to `read_files`, as by
 * pxw_path_add_identity(). */
GPtrArray *pxw_batch_list_files(const char *const *operands, GHashTable *read_files,
                                const PxwNotifier *notifier, GError **error);
