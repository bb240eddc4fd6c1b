/* Loads the files that a graph gives to `file(cube)` parameters. Private to this layer. */
#pragma once

#include "catalog/report.h"

typedef struct PxwTableFiles {
  char *folder;        /* that paths are relative to */
  GHashTable *floats;  /* path as written -> GBytes */
  GPtrArray *literals; /* the PxwExprs that name the files, each once */
  GHashTable *listed;  /* the same, as a set */
  /* Node files in different folders can write the same path, so these go by the address of a
   * literal's text. A node file's paths are only noted, and a graph loads those that it uses. */
  GHashTable *noted;    /* of a node file: -> the path to open; NULL for a graph */
  GHashTable *borrowed; /* of a graph: -> GBytes */
} PxwTableFiles;

PxwTableFiles *pxw_table_files_new(const PxwDocument *document);
PxwTableFiles *pxw_table_files_new_for_node_file(const PxwDocument *document);
void pxw_table_files_free(PxwTableFiles *files);

/* Loads the file that the string `literal` names, if it names one, or reports at `span` why it
 * cannot. Recent files are kept for the whole process, and read again only once they change. */
void pxw_table_files_load(PxwTableFiles *files, const PxwExpr *literal, PxwSpan span,
                          PxwReporter *reporter);
/* The same for all that a node file names, which is called at `span`. */
void pxw_table_files_borrow(PxwTableFiles *files, const PxwTableFiles *node_file, PxwSpan span,
                            PxwReporter *reporter);
