/* What each kind of sink implements. Errors give the cause alone; sink.c adds the name. */
#pragma once

#include "media/sink.h"

/* Any may be NULL. */
typedef struct {
  gboolean (*write)(PxwSink *sink, const PxwSample *sample, GCancellable *cancellable,
                    GError **error);
  gboolean (*finish)(PxwSink *sink, gboolean to_end, GCancellable *cancellable, GError **error);
  void (*clear)(PxwSink *sink);
  gboolean fixed_size; /* frames of other sizes are fitted to the one that the options give */
} PxwSinkClass;

/* The first member of each kind's own struct. */
struct PxwSink {
  const PxwSinkClass *class;
  char *name;
  PxwSinkOptions options; /* without `folder`; `main` is never NULL */
  PxwFormat format;
  PxwRatio pixel_aspect;
  PxwScan scan;        /* what the target is marked as */
  const char *encoder; /* static, or NULL */
  GPtrArray *files;    /* of PxwStagedFile */
};

typedef struct {
  PxwTargetKind kind;
  const char *argument; /* a path or a pipeline; NULL for the standard output */
  const char *name;
  const PxwSinkOptions *options;
} PxwSinkRequest;

/* Allocates `size` zeroed bytes and fills in what all kinds share. */
gpointer pxw_sink_new(gsize size, const PxwSinkClass *class, const PxwSinkRequest *request);
/* Where to write what pxw_sink_commit() will move to `target`; the sink owns the text. */
const char *pxw_sink_stage_file(PxwSink *sink, const char *target, GError **error);

/* The least of `depths` (rising, ending in 0) that holds what the output asks for, or else
 * `inherited`. Says so if an explicit wish cannot be met. */
int pxw_sink_choose_depth(const PxwSink *sink, const int *depths, int inherited);
/* Gives a YUV format of known depth the main input's matrix, primaries and curve, unless it is too
 * shallow for that input's HDR. */
void pxw_sink_choose_colors(PxwSink *sink);
/* Sets the format to opaque, limited-range 4:2:0, with those colors. */
void pxw_sink_choose_yuv(PxwSink *sink, const int *depths);
/* Says what the chosen format loses of the main input: alpha, HDR, or the mark of interlacing. */
void pxw_sink_notify_losses(const PxwSink *sink);

gboolean pxw_still_sink_knows(const char *extension);
gboolean pxw_video_sink_knows(const char *extension);

PxwSink *pxw_still_sink_open(const PxwSinkRequest *request, GError **error);
PxwSink *pxw_y4m_sink_open(const PxwSinkRequest *request, GError **error);
PxwSink *pxw_video_sink_open(const PxwSinkRequest *request, GError **error);
