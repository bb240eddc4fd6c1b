/* What an MP4 or QuickTime file says of its first video track, and GStreamer 1.22 drops or lets a
 * parser overrule. */
#pragma once

#include "media/sample.h"

/* Zeros for what the file does not say. */
typedef struct {
  int orientation; /* as in PxwFormat */
  PxwRatio pixel_aspect;
  const char *mastering, *light_level; /* as in PxwColorTags */
} PxwMp4Tags;

/* All zeros for a file of another kind, or one that cannot be read. */
PxwMp4Tags pxw_mp4_read_tags(const char *path);
