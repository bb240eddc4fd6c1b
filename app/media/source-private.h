/* What each kind of source implements. Errors give the cause alone; source.c adds the name. */
#pragma once

#include "media/source.h"

typedef struct {
  PxwSample *(*read)(PxwSource *source, GCancellable *cancellable, GError **error);
  /* Goes to the frame that shows at `time`, or to an earlier one. */
  gboolean (*seek)(PxwSource *source, gint64 time, GCancellable *cancellable, GError **error);
  /* The same for frame `index`. Without it, `seek` is aimed by the nominal rate. */
  gboolean (*seek_frame)(PxwSource *source, gint64 index, GCancellable *cancellable,
                         GError **error);
  gboolean (*is_ready)(PxwSource *source); /* only for live sources */
  void (*clear)(PxwSource *source);
} PxwSourceClass;

/* The first member of each kind's own struct. */
struct PxwSource {
  const PxwSourceClass *class;
  char *name;
  PxwSourceOptions options; /* without `folder` */
  PxwSourceInfo info;
  GPtrArray *files;
  PxwEngine *engine; /* or NULL */
  GQueue ahead;      /* of PxwSample, read while seeking */
  gboolean told_interlaced, told_resized;
};

/* Allocates `size` zeroed bytes and fills in what all kinds share. */
gpointer pxw_source_new(gsize size, const PxwSourceClass *class, const char *name,
                        const PxwSourceOptions *options);
/* Sets the info's format and sizes; `pixel_aspect` is as stored. */
void pxw_source_describe(PxwSource *source, const PxwFrame *frame, PxwRatio pixel_aspect);

typedef struct {
  PxwOrigin origin;
  /* A path, URI or pipeline, or the name of a camera or pattern, which may be empty. NULL for the
   * standard input. */
  const char *argument;
  const char *name;
  const PxwSourceOptions *options;
} PxwSourceRequest;

PxwSource *pxw_still_source_open(const PxwSourceRequest *request, GCancellable *cancellable,
                                 GError **error);
PxwSource *pxw_sequence_source_open(const PxwSourceRequest *request, GCancellable *cancellable,
                                    GError **error);
PxwSource *pxw_y4m_source_open(const PxwSourceRequest *request, GCancellable *cancellable,
                               GError **error);
PxwSource *pxw_video_source_open(const PxwSourceRequest *request, GCancellable *cancellable,
                                 GError **error);
