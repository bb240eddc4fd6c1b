/* A graph applied to frames in memory: the one route from a graph to pixels.
 *
 * Submit requests and collect their results in the same order; with a few in flight, upload,
 * kernels and download overlap. The engine compiles whenever a request differs from the one before
 * in its graph, nodes, formats or sizes. One thread at a time may use an engine. Results and their
 * pictures may go to any thread and may outlive it. */
#pragma once

#include "engine/picture.h"
#include "runtime/device.h"

/* Frames in flight that keep a device busy. More are allowed, and only take more memory. */
#define PXW_ENGINE_DEPTH 3

typedef enum {
  PXW_ENGINE_FUSED,   /* waits for the fused kernels, so that the output is repeatable */
  PXW_ENGINE_UNFUSED, /* one kernel a step */
  /* Draws unfused while the fused kernels build in the background, then swaps them in. */
  PXW_ENGINE_TWO_TIERS,
} PxwEngineMode;

typedef struct {
  const char *node; /* an `input` node */
  /* In host memory. One that the last request held too is not uploaded again. */
  PxwPicture *picture;
} PxwEngineInput;

typedef struct {
  const char *node; /* any top-level node that gives an image, or "NODE.PORT" */
  PxwFormat format;
  gboolean on_device; /* not downloaded; see pxw_picture_get_mem() */
} PxwEngineOutput;

/* The engine takes its own references and copies; a request may live on the stack. */
typedef struct {
  PxwGraph *graph;
  const PxwEngineInput *inputs;
  guint n_inputs;
  const PxwEngineOutput *outputs;
  guint n_outputs;
  int width, height;   /* of generators when the main input is not given; 0 means 1920x1080 */
  gboolean sizes_vary; /* prefer kernels that serve every size to the fastest for this one */
  int reduction;       /* this and `finish` are as in PxwCompileOptions */
  PxwFinish finish;
  double time; /* seconds */
  gint64 frame;
  gpointer tag; /* comes back in the result */
} PxwRequest;

/* In milliseconds: the device's time, and that of any copy on the host. */
typedef struct {
  double upload, kernels, download;
  double *per_kernel; /* one for each of pxw_compiled_get_kernels() */
} PxwTimes;

typedef struct {
  PxwPicture **outputs; /* as in the request; pooled, so release them when done */
  guint n_outputs;
  double time;
  gint64 frame;
  gpointer tag;
  PxwCompiled *compiled; /* the plan that drew it */
  gboolean fused;        /* whether that is the fused one */
  guint n_bands;         /* of rows; above 1 if the picture was too large for the device */
  PxwTimes times;
} PxwResult;

/* To keep an output longer, take a reference to it. */
void pxw_result_free(PxwResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwResult, pxw_result_free)

typedef struct PxwEngine PxwEngine;

PxwEngine *pxw_engine_new(PxwDevice *device, PxwEngineMode mode, GError **error);
/* Waits for the frames in flight and drops them. No callback runs after this. */
void pxw_engine_free(PxwEngine *engine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwEngine, pxw_engine_free)

PxwDevice *pxw_engine_get_device(const PxwEngine *engine);
/* Holds from the next request on. */
void pxw_engine_set_mode(PxwEngine *engine, PxwEngineMode mode);
/* Makes delays and feedback loops start afresh with the next request. */
void pxw_engine_forget_past(PxwEngine *engine);

/* A picture with the format and size of `shape` and unpadded rows, for the caller to fill and then
 * submit, which saves a copy. NULL if any memory would do as well, or there is none. May be called
 * on any thread. */
PxwPicture *pxw_engine_new_pinned_picture(PxwEngine *engine, const PxwFrame *shape);

/* Starts a frame. Waits only if it has to build kernels or the device is short of memory. A picture
 * that does not fit is drawn in bands of rows if the graph allows, and else is refused. After a
 * failure the engine takes further requests as before. */
gboolean pxw_engine_submit(PxwEngine *engine, const PxwRequest *request, GError **error);
/* Whether the request can be drawn in two tiers without waiting for the compiler. The kernels
 * that it lacks are built in the background. */
gboolean pxw_engine_prepare(PxwEngine *engine, const PxwRequest *request);
/* Lets go of the last request's pictures, which it keeps in case the next has them too. */
void pxw_engine_release_inputs(PxwEngine *engine);
guint pxw_engine_count_in_flight(const PxwEngine *engine);
/* How often a frame has had to wait for kernels to be built. */
guint pxw_engine_count_waits(const PxwEngine *engine);
/* Waits for the oldest frame in flight; there must be one. When a frame fails on the device, so do
 * those in flight behind it, and delays start afresh. */
PxwResult *pxw_engine_collect(PxwEngine *engine, GError **error);
/* Submits and collects; nothing else may be in flight. */
PxwResult *pxw_engine_render(PxwEngine *engine, const PxwRequest *request, GError **error);

/* Fills `infos`, one per output, so that a caller can choose the outputs' formats, which are
 * ignored here. Needs no device. */
gboolean pxw_request_describe(const PxwRequest *request, PxwImageInfo *infos, GError **error);
/* The same from the request's fused plan, which submitting it then finds compiled. */
gboolean pxw_engine_describe(PxwEngine *engine, const PxwRequest *request, PxwImageInfo *infos,
                             GError **error);

/* Called on a worker thread when a background build that the last request waits for has ended:
 * submit again to get the fused picture, or the error. It must not call the engine. */
typedef void (*PxwEngineReadyFunc)(gpointer data);
void pxw_engine_set_ready_func(PxwEngine *engine, PxwEngineReadyFunc func, gpointer data);
/* The fused plan of the last request, built or not; in unfused mode, the unfused one. NULL if
 * there is none. Take a reference to keep it past the next request. */
PxwCompiled *pxw_engine_get_compiled(const PxwEngine *engine);
/* Frees the memory of the device's idle compilers, at the price of a slower next build. */
void pxw_engine_release_compilers(PxwEngine *engine);
/* Builds the one-node kernels of the whole node library with the processor time that is left
 * over, so that adding a node never waits. Returns at once; further calls do nothing. */
void pxw_engine_prebuild_library(PxwEngine *engine);
