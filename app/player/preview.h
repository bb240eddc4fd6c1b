/* A graph's live picture: sources -> engine -> display, on threads of its own.
 *
 * Call these functions from the thread whose default main context made the preview; the callbacks
 * run there too. Only pxw_preview_free() blocks. Of several changes, the latest wins. */
#pragma once

#include "catalog/graph.h"
#include "compiler/compiler.h"
#include "display/gl-context.h"
#include "display/image.h"
#include "media/source.h"
#include "player/preview-views.h"

typedef enum {
  PXW_PREVIEW_TIER_NONE,    /* nothing is drawn yet */
  PXW_PREVIEW_TIER_UNFUSED, /* a kernel for each node */
  PXW_PREVIEW_TIER_FUSED,
} PxwPreviewTier;

/* Strings are translated, and last only as long as the callback. */
typedef struct {
  const char *const *devices; /* the name of each device, by index; ends with NULL */
  const char *device;         /* the one in use, or NULL */
  const char *device_notice;  /* on faster ones that failed their self-test, or NULL */
  const char *route;          /* how pictures reach the screen, or NULL */
  const char *route_details;  /* a line for each faster route that was passed over, or NULL */

  const char *failed_input; /* the node whose source would not open, as `error` says; or NULL */

  const char *node;  /* the one that is viewed, or NULL */
  int width, height; /* its full size; 0 before the first picture */
  /* The picture on show has 1 / `reduction` of that width and height: 1, 2, 4 or 8. */
  int reduction;

  PxwPreviewTier tier; /* of the picture on show */
  gboolean building;   /* kernels for this graph are being built */
  gboolean opening;    /* a source has yet to give its first frame */

  gboolean moving;  /* the picture changes with time, so playing means something */
  gboolean playing; /* turns FALSE by itself at the end of a file that does not loop */
  gboolean seekable;
  double position, duration; /* seconds; a duration of 0 is unknown or endless */
  gint64 frame;
  gint64 n_frames;   /* by the duration and the nominal rate; 0 if unknown or endless */
  double clock_rate; /* nominal frames a second */
  double frame_rate; /* pictures drawn a second, measured; 0 unless playing */

  PxwSoundInfo sound; /* for a PxwSpeaker; its path is NULL if there is none to play */

  gboolean recording; /* until the `recorded` callback */
  double recorded;    /* seconds */

  double frame_ms; /* device time of the last full-size picture */
  /* The same for each kernel of the last `compiled`; none unless that plan drew it. */
  const double *kernel_ms;
  guint n_kernels;
  double bandwidth; /* of the device's memory, in bytes a second; 0 until it is measured */
} PxwPreviewStatus;

/* Any may be NULL. Arguments are borrowed: take a reference to keep one. None may free the
 * preview. */
typedef struct {
  /* Drawing pauses while more than a few pictures are held, so drop each when the next comes. */
  void (*picture)(PxwDisplayImage *image, gpointer data);
  void (*status)(const PxwPreviewStatus *status, gpointer data);
  /* The fused plan of what is shown, whichever tier draws it; with fusing off, the unfused one. */
  void (*compiled)(PxwCompiled *compiled, gpointer data);
  /* Why there is no new picture (the last good one stays valid), then NULL once that is mended.
   * PXW_ERROR_UNTRUSTED asks for pxw_preview_set_trusted(). A live source mends itself. */
  void (*error)(const GError *error, gpointer data);
  /* A recording has ended and its file is complete. `error`, or NULL, is what cut it short. */
  void (*recorded)(const GError *error, gpointer data);

  /* Each of these is called only while its view is asked for, with NULL if it cannot be drawn. */
  void (*second_picture)(PxwPixels *pixels, gpointer data); /* just before `picture` */
  void (*scope)(PxwPixels *pixels, gpointer data);
  void (*probe)(PxwProbe *probe, gpointer data);
  void (*thumbnails)(GHashTable *pixels_by_node, gpointer data);
  /* A snapshot's file is complete, unless there is an `error`. */
  void (*snapshot)(const char *path, const GError *error, gpointer data);
} PxwPreviewCallbacks;

typedef struct PxwPreview PxwPreview;

/* Starts out playing, looping, fusing and untrusted. `gl` is used on the render thread until the
 * preview is freed; with NULL, pictures come as pixels. */
PxwPreview *pxw_preview_new(const PxwGlContext *gl, const PxwPreviewCallbacks *callbacks,
                            gpointer data);
/* Waits for the render thread, and finishes a recording; no callback follows. Stop drawing its
 * textures first. */
void pxw_preview_free(PxwPreview *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwPreview, pxw_preview_free)

/* Changes made in one turn of the main loop take effect together, so the trust and sources of one
 * graph never meet another. */

/* NULL draws nothing and closes the sources. Sources that a new graph still uses play on. */
void pxw_preview_set_graph(PxwPreview *self, PxwGraph *graph);
/* A top-level node or "NODE.PORT". NULL, or a name that the graph lacks, shows the first `output`
 * that is wired, else the last node that gives an image. */
void pxw_preview_set_node(PxwPreview *self, const char *node);
/* What an `input` node reads in place of its own `source`, as `-i NODE=SOURCE` does; this needs
 * no trust. A NULL `node` is the main input; a NULL `source` removes the override. An input with
 * neither shows the test pattern. */
void pxw_preview_set_source(PxwPreview *self, const char *node, const char *source);
void pxw_preview_clear_sources(PxwPreview *self);
/* Until then, code and sources that need trust are neither built nor opened. */
void pxw_preview_set_trusted(PxwPreview *self, gboolean trusted);

void pxw_preview_set_playing(PxwPreview *self, gboolean playing);
/* Draws, unseen, the frames that delays need first. A feedback loop starts afresh. */
void pxw_preview_seek(PxwPreview *self, double seconds);
/* The same by number, counted from 0. */
void pxw_preview_seek_frame(PxwPreview *self, gint64 frame);
/* Pauses, and moves by so many frames. Steps add up, however fast they come. */
void pxw_preview_step(PxwPreview *self, int frames);
void pxw_preview_set_looping(PxwPreview *self, gboolean looping);

/* Writes what plays from now on to `target`, which is as `-o` takes it and needs no trust. The
 * frames are those that a job would write, with no sound; edits show in them, and pauses and seeks
 * leave no gap. The file plays even if it is never finished. Does nothing while recording. */
void pxw_preview_start_recording(PxwPreview *self, const char *target);
void pxw_preview_stop_recording(PxwPreview *self);

/* Further views. All start out off, and cost nothing then, or while nothing changes. */

/* Another node's picture of the same frame. Both are then at full size. NULL is none. */
void pxw_preview_set_second_node(PxwPreview *self, const char *node);
/* The viewed picture through a built-in node with its defaults, such as "histogram", or NULL. */
void pxw_preview_set_scope(PxwPreview *self, const char *type);
/* Follows one full-size pixel. A negative coordinate turns that off. */
void pxw_preview_set_probe(PxwPreview *self, int x, int y);
/* A small picture of each top-level node that can be drawn from the open sources. */
void pxw_preview_set_thumbnails(PxwPreview *self, gboolean wanted);
/* Writes the present frame to a picture file, at full size and as a job would. */
void pxw_preview_take_snapshot(PxwPreview *self, const char *path);

void pxw_preview_set_fusing(PxwPreview *self, gboolean fusing);
/* As `--device` takes it: "cpu", "gpu", an index or a name. NULL is the default device. */
void pxw_preview_set_device(PxwPreview *self, const char *device);
/* Starts over with a new context and new programs, which is the cure for a device that was lost. */
void pxw_preview_reopen_device(PxwPreview *self);
