/* File names as sources and targets give them: relative paths, identities and numbered sequences.
 */
#pragma once

#include <glib.h>

/* `path` as seen from `folder`, which may be NULL. */
char *pxw_path_resolve(const char *folder, const char *path);
/* In lower case and without the dot; empty if there is none. */
char *pxw_path_get_extension(const char *path);
/* The same text for all names and links of one file; NULL if there is no such file. */
char *pxw_path_identify(const char *path);
/* The same text for all paths that writing would take to one name in one folder, of which neither
 * need exist yet. */
char *pxw_path_identify_place(const char *path);
/* A set of such texts, which it frees. A path that names no file is not added. */
void pxw_path_add_identity(GHashTable *set, const char *path);
gboolean pxw_path_has_identity(GHashTable *set, const char *path);
/* With "./" before it if it could be taken for a keyword such as "gst:", or for a URI. */
char *pxw_path_shield(const char *path);

/* A path whose file name holds %d or %0Nd; beside that, %% stands for a percent sign. */
typedef struct {
  char *folder, *prefix, *suffix;
  int digits;
} PxwSequence;

typedef struct {
  char *path;
  gint64 number;
} PxwSequenceFile;

/* Between the path of one file and a pattern for it alone: 'a%04d.png' is 'a%%04d.png'. A name with
 * nothing like %d in it stays as it is. */
char *pxw_sequence_escape(const char *path);
char *pxw_sequence_unescape(const char *pattern);

/* NULL if `path` holds no such pattern. */
PxwSequence *pxw_sequence_parse(const char *path);
void pxw_sequence_free(PxwSequence *sequence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwSequence, pxw_sequence_free)

char *pxw_sequence_get_path(const PxwSequence *sequence, gint64 number);
/* The files (PxwSequenceFile) that exist, by rising number. */
GArray *pxw_sequence_list(const PxwSequence *sequence);
