/* The comment that heads a node file or a group: a title, help and tags. Private to this layer. */
#pragma once

#include "catalog/node-type.h"
#include "catalog/report.h"

typedef struct {
  PxwSpan span;
  PxwParam param; /* with all that the tag says; a slider that is not given has no width */
  gboolean integer, color;
} PxwParamTag;

typedef struct {
  PxwSpan span;
  char *name, *help;
  gboolean optional;
} PxwInputTag;

typedef struct {
  PxwNodeType *type;
  const char *text;
  PxwReporter *reporter;
  /* These only make sense beside the signature; see signature.h. Other tags go to `type`. */
  GArray *params; /* of PxwParamTag */
  GArray *inputs; /* of PxwInputTag */
  gboolean primitive;
  PxwSpan specialize_span;
} PxwHeader;

/* What follows `marker` if `line` is a header line, else NULL. */
const char *pxw_header_skip_marker(const char *line, const char *marker);
/* The header lines from `start` on, which may be none. Blank lines end them, unless a tag follows.
 * Sets `*has_tag` if there is one. */
PxwSpan pxw_header_find_block(const char *text, guint start, const char *marker, gboolean *has_tag);

/* Reads the header lines that fill `span` of `text`. */
PxwHeader *pxw_header_read(PxwNodeType *type, const char *text, PxwSpan span, const char *marker,
                           PxwReporter *reporter);
void pxw_header_free(PxwHeader *header);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwHeader, pxw_header_free)

PxwParamTag *pxw_header_find_param(const PxwHeader *header, const char *name);
PxwInputTag *pxw_header_find_input(const PxwHeader *header, const char *name);
