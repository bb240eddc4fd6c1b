/* Where pictures come from: files, sequences, URIs, cameras, test patterns and pipelines.
 *
 * Frames keep their native format and orientation; the kernels decode them and turn them upright.
 * A source may move between threads, but only one may use it at a time. Calls that take a
 * GCancellable block, and fail with PXW_ERROR_CANCELED soon after it is canceled. */
#pragma once

#include <gio/gio.h>

#include "engine/engine.h"
#include "media/report.h"
#include "media/sample.h"

typedef enum {
  PXW_ORIGIN_FILE, /* or a numbered sequence */
  PXW_ORIGIN_URI,
  PXW_ORIGIN_CAMERA,   /* camera[:NAME] */
  PXW_ORIGIN_TEST,     /* test[:PATTERN] */
  PXW_ORIGIN_PIPELINE, /* gst:PIPELINE */
  PXW_ORIGIN_STDIN,    /* - */
} PxwOrigin;

/* What kind of source a text names. Touches no file. */
PxwOrigin pxw_source_classify(const char *text);
/* Whether it could be a camera or a stream, which may open later though it does not now. */
gboolean pxw_source_may_be_live(const char *text);

typedef struct {
  const char *folder; /* what a relative path starts from; NULL is the current folder */
  /* Wishes for test patterns and cameras, and the rate of a sequence. Zeros give the defaults. */
  int width, height;
  PxwRatio rate;
  gboolean raw; /* leave a still's numbers alone: no curve and no color conversion */
  /* Convert stills from their own ICC profile to `profile`, where NULL is sRGB. */
  gboolean convert;
  GBytes *profile;
  PxwNotifier notifier;
  /* Is told why a live source has stopped, and given NULL when its frames come again. */
  PxwNotifier outage;
} PxwSourceOptions;

/* What a picture's numbers mean, beyond its PxwFormat. */
typedef struct {
  GBytes *profile;      /* ICC, or NULL */
  int primaries, curve; /* the codes of ITU-T H.273, or 0 if unknown */
  /* HDR10's mastering display and content light level, as GStreamer spells them, or NULL. They
   * live as long as the process. */
  const char *mastering, *light_level;
} PxwColorTags;

typedef struct {
  guint n_tracks;
  const char *path; /* the file that holds them; NULL if they cannot be read a second time */
  gint64 origin;    /* the first frame's time in that file */
} PxwSoundInfo;

typedef struct {
  /* Of the first frame, as stored. Later frames may differ: each picture says what it is. */
  PxwFormat format;
  int width, height;
  int upright_width, upright_height; /* after `format.orientation` */
  PxwRatio pixel_aspect;             /* width to height of an upright pixel */
  int depth;                         /* bits a sample in the file: 8 to 16, or 32 for float */
  PxwRatio rate;                     /* nominal frames a second; 0/1 for a still or if unknown */
  gint64 duration;                   /* nanoseconds; 0 for a still or if unknown */
  gboolean still;                    /* a single picture */
  gboolean live;     /* frames come at their own pace; those not read in time are dropped */
  gboolean endless;  /* known to have no end: a camera or a test pattern */
  gboolean seekable; /* pxw_source_seek() works */
  PxwColorTags color;
  double resolution; /* pixels a millimeter, or 0 */
  gboolean half;     /* the file's floats have 16 bits */
  /* The files that hold the frames' EXIF, XMP and IPTC, one a frame or one for all; or NULL. */
  const GPtrArray *tagged_files;
  PxwSoundInfo sound;
  const char *decoder; /* GStreamer's name for it, or NULL; lives as long as the process */
} PxwSourceInfo;

typedef struct PxwSource PxwSource;

/* Returns once the first frame's format is known. `options` may be NULL. Checks no trust. */
PxwSource *pxw_source_open(const char *text, const PxwSourceOptions *options,
                           GCancellable *cancellable, GError **error);
/* Pictures that were read stay valid. */
void pxw_source_free(PxwSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwSource, pxw_source_free)

const PxwSourceInfo *pxw_source_get_info(const PxwSource *source);
/* For messages: valid UTF-8. */
const char *pxw_source_get_name(const PxwSource *source);
/* The paths of the files that it reads. */
const GPtrArray *pxw_source_get_files(const PxwSource *source);

/* Lets the source put frames straight into the pinned memory of `engine`, which must outlive the
 * reading. */
void pxw_source_set_engine(PxwSource *source, PxwEngine *engine);

/* FALSE if a live source has nothing new, so that reading would wait. */
gboolean pxw_source_is_ready(PxwSource *source);
/* The next frame; a still gives one. At the end, NULL with `error` unset. Decoders own few buffers,
 * so hold on to no more than a handful of pictures. */
PxwSample *pxw_source_read(PxwSource *source, GCancellable *cancellable, GError **error);

/* Makes the frame that shows at `time` the next to be read, or the last if that is over; 0
 * restarts. In a video whose packets have no times, or at a URI, `index` is then reckoned from the
 * nominal rate. */
gboolean pxw_source_seek(PxwSource *source, gint64 time, GCancellable *cancellable, GError **error);
/* The same for frame `index`. It is always exact: such videos are decoded from their start. */
gboolean pxw_source_seek_frame(PxwSource *source, gint64 index, GCancellable *cancellable,
                               GError **error);
/* Counts the frames of a seekable source that has an end, and restarts it. Reads a video's whole
 * file, but decodes only its last frames. -1 on failure. */
gint64 pxw_source_count_frames(PxwSource *source, GCancellable *cancellable, GError **error);
