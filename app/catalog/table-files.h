/* Loads the files that a graph gives to `file(cube)` parameters. Private to this layer. */
#pragma once

#include "catalog/report.h"

typedef struct PxwTableFiles {
  char *folder;        /* that paths are relative to */
  GHashTable *floats;  /* path as written -> GBytes */
  GPtrArray *literals; /* the PxwExprs that name the files, each once */
} PxwTableFiles;

PxwTableFiles *pxw_table_files_new(const PxwDocument *document);
void pxw_table_files_free(PxwTableFiles *files);

/* Loads the file that the string `literal` names, if it names one, or reports at `span` why it
 * cannot. Recent files are kept for the whole process, and read again only once they change. */
void pxw_table_files_load(PxwTableFiles *files, const PxwExpr *literal, PxwSpan span,
                          PxwReporter *reporter);
