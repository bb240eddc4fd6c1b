/* libpixweld: applies a Pixweld graph to pictures in the caller's memory.
 *
 *   PxwFilter *filter = pxw_filter_new_from_file("look.weld", PXW_FILTER_DEFAULT, &error);
 *   PxwImage image = {.width = width, .height = height, .planes = {rgba}};
 *   pxw_filter_set_number(filter, "strength", 2, &error);
 *   pxw_filter_process(filter, &image, &image, &error);
 *   g_object_unref(filter);
 *
 * Build with `pkg-config --cflags --libs pixweld`. One thread at a time may use a filter; different
 * filters may work at once. A call that fails leaves the filter as it was. */
#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

#if !defined(PXW_BUILDING_LIBRARY)
#define PXW_API extern
#elif defined(G_OS_WIN32)
#define PXW_API extern __declspec(dllexport)
#else
#define PXW_API extern __attribute__((visibility("default")))
#endif

/* Errors */

#define PXW_FILTER_ERROR (pxw_filter_error_quark())

/**
 * PxwFilterError:
 * @PXW_FILTER_ERROR_GRAPH: the graph is wrong; the message starts with FILE:LINE:COLUMN
 * @PXW_FILTER_ERROR_USAGE: an argument is wrong: a name, a value, a size
 * @PXW_FILTER_ERROR_UNTRUSTED: the graph has code of its own, and needs %PXW_FILTER_TRUST
 * @PXW_FILTER_ERROR_FILE: the graph, or a file that it names, cannot be read
 * @PXW_FILTER_ERROR_DEVICE: there is no such device, it failed, or memory ran out
 */
typedef enum {
  PXW_FILTER_ERROR_GRAPH,
  PXW_FILTER_ERROR_USAGE,
  PXW_FILTER_ERROR_UNTRUSTED,
  PXW_FILTER_ERROR_FILE,
  PXW_FILTER_ERROR_DEVICE,
} PxwFilterError;

PXW_API GQuark pxw_filter_error_quark(void);

/* Images */

/**
 * PxwImageLayout:
 * @PXW_IMAGE_LAYOUT_RGBA: one plane, with straight alpha
 * @PXW_IMAGE_LAYOUT_BGRA: the same with blue first
 * @PXW_IMAGE_LAYOUT_RGBX: the fourth sample is ignored when read, and written as opaque
 * @PXW_IMAGE_LAYOUT_BGRX: the same with blue first
 * @PXW_IMAGE_LAYOUT_RGB: three samples a pixel
 * @PXW_IMAGE_LAYOUT_BGR: the same with blue first, as in OpenCV
 * @PXW_IMAGE_LAYOUT_GRAY: one sample a pixel; an output gets the luma
 * @PXW_IMAGE_LAYOUT_YUV420: planes Y, Cb and Cr (I420); chroma has half the size, rounded up
 * @PXW_IMAGE_LAYOUT_YUV422: the same, but chroma has the full height
 * @PXW_IMAGE_LAYOUT_YUV444: the same, but chroma has the full size
 * @PXW_IMAGE_LAYOUT_NV12: 4:2:0 in the planes Y and CbCr; P010 at depth 10 with high bits
 *
 * An output without alpha gets the picture over black.
 */
typedef enum {
  PXW_IMAGE_LAYOUT_RGBA,
  PXW_IMAGE_LAYOUT_BGRA,
  PXW_IMAGE_LAYOUT_RGBX,
  PXW_IMAGE_LAYOUT_BGRX,
  PXW_IMAGE_LAYOUT_RGB,
  PXW_IMAGE_LAYOUT_BGR,
  PXW_IMAGE_LAYOUT_GRAY,
  PXW_IMAGE_LAYOUT_YUV420,
  PXW_IMAGE_LAYOUT_YUV422,
  PXW_IMAGE_LAYOUT_YUV444,
  PXW_IMAGE_LAYOUT_NV12,
} PxwImageLayout;

/**
 * PxwImageMatrix:
 * @PXW_IMAGE_MATRIX_BT709: HD video
 * @PXW_IMAGE_MATRIX_BT601: SD video and JPEG
 * @PXW_IMAGE_MATRIX_BT2020: UHD and HDR video
 */
typedef enum {
  PXW_IMAGE_MATRIX_BT709,
  PXW_IMAGE_MATRIX_BT601,
  PXW_IMAGE_MATRIX_BT2020,
} PxwImageMatrix;

/**
 * PxwImageTransfer:
 * @PXW_IMAGE_TRANSFER_SDR: the graph gets the values as they are
 * @PXW_IMAGE_TRANSFER_LINEAR: linear light, as in an EXR file
 * @PXW_IMAGE_TRANSFER_PQ: HDR by SMPTE ST 2084
 * @PXW_IMAGE_TRANSFER_HLG: HDR by hybrid log-gamma
 *
 * All but the first get the sRGB curve on the way in and lose it on the way out. If the main input
 * is HDR, SDR outputs with integer samples are tone-mapped.
 */
typedef enum {
  PXW_IMAGE_TRANSFER_SDR,
  PXW_IMAGE_TRANSFER_LINEAR,
  PXW_IMAGE_TRANSFER_PQ,
  PXW_IMAGE_TRANSFER_HLG,
} PxwImageTransfer;

/**
 * PxwImageFlags:
 * @PXW_IMAGE_DEFAULT: progressive; YUV has limited range and centered chroma
 * @PXW_IMAGE_FULL_RANGE: YUV uses all codes, as in JPEG
 * @PXW_IMAGE_COSITED_X: chroma lies on the even columns, as in most video
 * @PXW_IMAGE_COSITED_Y: chroma lies on the even rows; ignored for an output
 * @PXW_IMAGE_HIGH_BITS: deep YUV samples lie at the top of their 16 bits, as in P010
 * @PXW_IMAGE_TOP_FIELD_FIRST: an input is interlaced, and the field with the first row is earlier
 * @PXW_IMAGE_BOTTOM_FIELD_FIRST: an input is interlaced, and the other field is earlier
 */
typedef enum {
  PXW_IMAGE_DEFAULT = 0,
  PXW_IMAGE_FULL_RANGE = 1 << 0,
  PXW_IMAGE_COSITED_X = 1 << 1,
  PXW_IMAGE_COSITED_Y = 1 << 2,
  PXW_IMAGE_HIGH_BITS = 1 << 3,
  PXW_IMAGE_TOP_FIELD_FIRST = 1 << 4,
  PXW_IMAGE_BOTTOM_FIELD_FIRST = 1 << 5,
} PxwImageFlags;

#define PXW_IMAGE_MAX_PLANES 4

/**
 * PxwImage:
 * @layout: the samples of a pixel and their planes
 * @depth: bits a sample: 8 (or 0), 16, or 32 for float; 8 to 16 for YUV. Above 8, integers take two
 *   bytes in the host's order
 * @width: in pixels
 * @height: in pixels
 * @planes: the top row of each plane, at any alignment
 * @strides: bytes from one row to the next, which may be negative; 0 means unpadded rows
 * @flags: details of video frames
 * @matrix: of YUV
 * @transfer: what the values mean
 * @primaries: CIE x and y of red, green, blue and white; all 0 means those of sRGB and BT.709
 *
 * A description of pixels that the caller owns. Members left at 0 give 8-bit RGBA.
 */
typedef struct {
  PxwImageLayout layout;
  int depth;
  int width;
  int height;
  gpointer planes[PXW_IMAGE_MAX_PLANES];
  gssize strides[PXW_IMAGE_MAX_PLANES];
  PxwImageFlags flags;
  PxwImageMatrix matrix;
  PxwImageTransfer transfer;
  float primaries[8];

  /*< private >*/
  gpointer reserved[4];
} PxwImage;

#define PXW_TYPE_IMAGE (pxw_image_get_type())
PXW_API GType pxw_image_get_type(void);

/**
 * pxw_image_set_plane:
 * @image: an image
 * @plane: counts from 0
 * @address: of the top row, such as NumPy's `array.ctypes.data`
 * @stride: bytes from one row to the next
 *
 * Sets a plane from a language that has no pointers. The caller keeps the memory alive.
 */
PXW_API void pxw_image_set_plane(PxwImage *image, guint plane, guint64 address, gssize stride);

/* Parameters */

/**
 * PxwParamKind:
 * @PXW_PARAM_KIND_NUMBER: any number in the range
 * @PXW_PARAM_KIND_INTEGER: a whole number
 * @PXW_PARAM_KIND_BOOLEAN: set as the number 0 or 1
 * @PXW_PARAM_KIND_STRING: a text, a file name or a choice
 * @PXW_PARAM_KIND_LIST: several numbers, such as a color or a matrix
 */
typedef enum {
  PXW_PARAM_KIND_NUMBER,
  PXW_PARAM_KIND_INTEGER,
  PXW_PARAM_KIND_BOOLEAN,
  PXW_PARAM_KIND_STRING,
  PXW_PARAM_KIND_LIST,
} PxwParamKind;

/**
 * PxwParamInfo:
 * @name: "PARAM" or "NODE.PARAM"
 * @kind: what it takes
 * @help: a line for people; may be empty
 * @low: the least value, or minus infinity
 * @high: the greatest value, or infinity
 * @number: the value of a number or a Boolean; NaN if it is computed, and for other kinds
 * @text: the value of any kind as pxw_filter_set_from_text() takes it; a string has no quotes
 * @choices: (array zero-terminated=1): the strings that a node's choice takes; else empty
 *
 * A parameter, with the value that it had when it was listed.
 */
typedef struct {
  char *name;
  PxwParamKind kind;
  char *help;
  double low;
  double high;
  double number;
  char *text;
  char **choices;
} PxwParamInfo;

#define PXW_TYPE_PARAM_INFO (pxw_param_info_get_type())
PXW_API GType pxw_param_info_get_type(void);

/* Filters */

/**
 * PxwFilterFlags:
 * @PXW_FILTER_DEFAULT: refuse a graph that has a `code` node or calls a node file beside it
 * @PXW_FILTER_TRUST: run such code, which on a CPU can do all that a program can
 *
 * A filter never opens the sources and targets that a graph names, so those need no trust.
 */
typedef enum {
  PXW_FILTER_DEFAULT = 0,
  PXW_FILTER_TRUST = 1 << 0,
} PxwFilterFlags;

/**
 * PxwFilter:
 *
 * A graph with its parameters, its device, its clock and the earlier frames of its delays.
 */
#define PXW_TYPE_FILTER (pxw_filter_get_type())
PXW_API G_DECLARE_FINAL_TYPE(PxwFilter, pxw_filter, PXW, FILTER, GObject)

/**
 * pxw_filter_new_from_file:
 * @path: (type filename): a .weld file
 * @flags: whether to trust it
 * @error: the cause of a failure
 *
 * Reads and checks a graph. Needs no device.
 *
 * Returns: (transfer full): a filter, or %NULL
 */
PXW_API PxwFilter *pxw_filter_new_from_file(const char *path, PxwFilterFlags flags, GError **error);

/**
 * pxw_filter_new_from_text:
 * @text: what a .weld file would hold; paths in it are relative to the current folder
 * @flags: whether to trust it
 * @error: the cause of a failure
 *
 * Returns: (transfer full): a filter, or %NULL
 */
PXW_API PxwFilter *pxw_filter_new_from_text(const char *text, PxwFilterFlags flags, GError **error);

/**
 * pxw_list_devices:
 * @error: set if there is no device
 *
 * Returns: (transfer full): the names of the OpenCL devices, by index, or %NULL
 */
PXW_API char **pxw_list_devices(GError **error);

/**
 * pxw_filter_set_device:
 * @filter: a filter
 * @device: (nullable): "cpu", "gpu", an index, part of a name, or %NULL for the fastest
 * @error: the cause of a failure
 *
 * Opens a device; delays start afresh. Without this call, the first frame opens the fastest.
 *
 * Returns: whether it succeeded
 */
PXW_API gboolean pxw_filter_set_device(PxwFilter *filter, const char *device, GError **error);

/**
 * pxw_filter_get_device:
 * @filter: a filter
 *
 * Returns: (nullable): the name of the device, or %NULL while none is open
 */
PXW_API const char *pxw_filter_get_device(PxwFilter *filter);

/**
 * pxw_filter_get_device_notice:
 * @filter: a filter
 *
 * A device that fails its self-test is passed over. This sentence, also logged, says so.
 *
 * Returns: (nullable): a notice for the user, or %NULL if no device was passed over
 */
PXW_API const char *pxw_filter_get_device_notice(PxwFilter *filter);

/**
 * pxw_filter_list_inputs:
 * @filter: a filter
 *
 * Returns: (transfer full): the names of the `input` nodes, the main one first
 */
PXW_API char **pxw_filter_list_inputs(PxwFilter *filter);

/**
 * pxw_filter_list_outputs:
 * @filter: a filter
 *
 * Returns: (transfer full): the names of the `output` nodes, in the order of the file
 */
PXW_API char **pxw_filter_list_outputs(PxwFilter *filter);

/**
 * pxw_filter_list_numbers:
 * @filter: a filter
 *
 * Returns: (transfer full): the names that pxw_filter_get_number() takes
 */
PXW_API char **pxw_filter_list_numbers(PxwFilter *filter);

/**
 * pxw_filter_list_params:
 * @filter: a filter
 * @node: (nullable): a node, or %NULL for the graph's own `param`s
 * @error: set if there is no such node
 *
 * Returns: (transfer container) (element-type PxwParamInfo): the parameters, which the array owns
 */
PXW_API GPtrArray *pxw_filter_list_params(PxwFilter *filter, const char *node, GError **error);

/**
 * pxw_filter_set_number:
 * @filter: a filter
 * @name: "PARAM" or "NODE.PARAM"
 * @value: refused if it is out of range
 * @error: the cause of a failure
 *
 * Sets a number or a Boolean for the frames to come. No kernel is built for it, unless it sets the
 * length of a loop, as a radius does.
 *
 * Returns: whether it succeeded
 */
PXW_API gboolean pxw_filter_set_number(PxwFilter *filter, const char *name, double value,
                                       GError **error);

/**
 * pxw_filter_set_string:
 * @filter: a filter
 * @name: "PARAM" or "NODE.PARAM"
 * @value: a text, a choice or a file name, taken as it is
 * @error: the cause of a failure
 *
 * Returns: whether it succeeded
 */
PXW_API gboolean pxw_filter_set_string(PxwFilter *filter, const char *name, const char *value,
                                       GError **error);

/**
 * pxw_filter_set_list:
 * @filter: a filter
 * @name: "PARAM" or "NODE.PARAM"
 * @values: (array length=n_values): the numbers
 * @n_values: how many
 * @error: the cause of a failure
 *
 * Returns: whether it succeeded
 */
PXW_API gboolean pxw_filter_set_list(PxwFilter *filter, const char *name, const double *values,
                                     gsize n_values, GError **error);

/**
 * pxw_filter_set_from_text:
 * @filter: a filter
 * @name: "PARAM" or "NODE.PARAM"
 * @text: a value of any kind or an expression, as `pixweld run --set` takes it
 * @error: the cause of a failure
 *
 * Returns: whether it succeeded
 */
PXW_API gboolean pxw_filter_set_from_text(PxwFilter *filter, const char *name, const char *text,
                                          GError **error);

/**
 * pxw_filter_set_input:
 * @filter: a filter
 * @name: an `input` node
 * @image: (nullable): its picture, or %NULL to remove it
 * @error: the cause of a failure
 *
 * Gives an input its picture for the frames to come. The pixels are copied.
 *
 * Returns: whether it succeeded
 */
PXW_API gboolean pxw_filter_set_input(PxwFilter *filter, const char *name, const PxwImage *image,
                                      GError **error);

/**
 * pxw_filter_set_output:
 * @filter: a filter
 * @name: an `output` node, any other node that gives a picture, or "NODE.PORT"
 * @image: (nullable): where to write it, or %NULL to stop
 * @error: the cause of a failure
 *
 * Makes each frame to come write a further picture. The memory must stay valid until then.
 *
 * Returns: whether it succeeded
 */
PXW_API gboolean pxw_filter_set_output(PxwFilter *filter, const char *name, const PxwImage *image,
                                       GError **error);

/**
 * pxw_filter_set_size:
 * @filter: a filter
 * @width: in pixels
 * @height: in pixels
 * @error: the cause of a failure
 *
 * Sets the size of generators when there is no main input. It starts as 1920x1080.
 *
 * Returns: whether it succeeded
 */
PXW_API gboolean pxw_filter_set_size(PxwFilter *filter, int width, int height, GError **error);

/**
 * pxw_filter_get_output_size:
 * @filter: a filter
 * @name: (nullable): as for pxw_filter_set_output(), or %NULL for the first `output` node
 * @input: (nullable): as for pxw_filter_process(), but its planes may be %NULL
 * @width: (out): of that output
 * @height: (out): of that output
 * @error: the cause of a failure
 *
 * Works out the size of an output with the present parameters. Needs no device.
 *
 * Returns: whether it succeeded
 */
PXW_API gboolean pxw_filter_get_output_size(PxwFilter *filter, const char *name,
                                            const PxwImage *input, int *width, int *height,
                                            GError **error);

/**
 * pxw_filter_set_time:
 * @filter: a filter
 * @seconds: the graph's `time`
 * @frame: the graph's `frame`
 *
 * Sets the clock for the next frame. It starts at 0, and each frame moves it on by 1/30 second.
 */
PXW_API void pxw_filter_set_time(PxwFilter *filter, double seconds, gint64 frame);

/**
 * pxw_filter_process:
 * @filter: a filter
 * @input: (nullable): the picture of the main input, read in place; %NULL if the graph has none or
 *   pxw_filter_set_input() gave it
 * @output: (nullable): receives the first `output` node, whose size it must have; its memory may be
 *   that of @input
 * @error: the cause of a failure
 *
 * Runs the graph for one frame, and waits for it. The first call builds kernels, unless they are in
 * the disk cache. Sizes and formats may change from call to call.
 *
 * Returns: whether it succeeded
 */
PXW_API gboolean pxw_filter_process(PxwFilter *filter, const PxwImage *input,
                                    const PxwImage *output, GError **error);

/**
 * pxw_filter_watch_number:
 * @filter: a filter
 * @name: "NODE.PORT", such as "stats.mean"
 * @error: the cause of a failure
 *
 * Makes the frames to come report a node's number output, as a `measure` node would.
 *
 * Returns: whether it succeeded
 */
PXW_API gboolean pxw_filter_watch_number(PxwFilter *filter, const char *name, GError **error);

/**
 * pxw_filter_get_number:
 * @filter: a filter
 * @name: a `measure` node, or what pxw_filter_watch_number() was given
 * @value: (out): its value in the last frame; NaN if there was nothing to measure
 * @error: the cause of a failure
 *
 * Returns: whether it succeeded
 */
PXW_API gboolean pxw_filter_get_number(PxwFilter *filter, const char *name, double *value,
                                       GError **error);

/**
 * pxw_filter_reset:
 * @filter: a filter
 *
 * Makes delays and feedback loops start afresh, and sets the clock to 0.
 */
PXW_API void pxw_filter_reset(PxwFilter *filter);

/**
 * pxw_filter_count_builds:
 * @filter: a filter
 *
 * Returns: how many programs its device has had to compile, because no cache held them
 */
PXW_API guint pxw_filter_count_builds(PxwFilter *filter);

G_END_DECLS
