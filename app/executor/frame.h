/* Pictures in memory: how their pixels are laid out and what the numbers mean. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define PXW_MAX_PLANES 4

typedef enum {
  PXW_LAYOUT_RGBA8,
  PXW_LAYOUT_BGRA8,
  PXW_LAYOUT_RGBA16,     /* in the host's byte order */
  PXW_LAYOUT_RGBAF,      /* float32 */
  PXW_LAYOUT_YUV_PLANAR, /* planes Y, Cb, Cr and, unless opaque, A: I420 and its kin */
  PXW_LAYOUT_YUV_PAIRED, /* planes Y and CbCr: NV12 and its kin; always opaque */
} PxwLayout;

typedef enum {
  PXW_MATRIX_BT709,
  PXW_MATRIX_BT601,
  PXW_MATRIX_BT2020,
} PxwMatrix;

typedef enum {
  PXW_TRANSFER_SDR, /* the values are the wire's, unchanged */
  PXW_TRANSFER_LINEAR,
  PXW_TRANSFER_PQ,
  PXW_TRANSFER_HLG,
} PxwTransfer;

typedef struct {
  float x, y; /* CIE 1931 */
} PxwChromaticity;

/* All zeros stands for those of sRGB and BT.709. */
typedef struct {
  PxwChromaticity red, green, blue, white;
} PxwPrimaries;

typedef enum {
  PXW_SCAN_PROGRESSIVE,
  PXW_SCAN_TOP_FIRST, /* interlaced, and the field with the first row is the earlier */
  PXW_SCAN_BOTTOM_FIRST,
} PxwScan;

/* All zeros is RGBA8 with straight alpha.
 *
 * A graph works in the primaries of its main input. Other inputs are converted to those, and
 * outputs from them. If that input is PQ or HLG, SDR outputs are tone-mapped. An output in floats
 * with PXW_TRANSFER_SDR gets the wire's values as they are. */
typedef struct {
  PxwLayout layout;
  /* Reading: alpha is absent or to be ignored. Writing: the picture goes over black. */
  bool opaque;
  bool gray; /* reading: R, G and B are known to be equal */
  PxwTransfer transfer;
  int orientation; /* reading: the EXIF code (2 to 8) that turns the picture upright, or 0 */
  PxwPrimaries primaries;
  bool raw;     /* `transfer` and `primaries` are mere labels: no number is converted */
  PxwScan scan; /* reading */
  /* Writing: unless 0, a picture of any other size is scaled to fit this one, and centered. */
  int fit_width, fit_height;

  /* YUV only. */
  int depth;                    /* 8 is a byte a sample; 9 to 16 are two */
  bool high_bits;               /* deep samples lie at the top of their 16 bits, as in P010 */
  bool half_width, half_height; /* of the chroma planes, rounded up */
  /* Chroma lies on the even columns or rows, not between two. Writing ignores `cosited_y`. */
  bool cosited_x, cosited_y;
  bool full_range;
  PxwMatrix matrix;
} PxwFormat;

/* A view of pixels that someone else owns. `width` and `height` are as stored, before any
 * orientation. Planes and strides are multiples of the size of a sample (of a pixel, for RGBA8). */
typedef struct {
  PxwFormat format;
  int width, height;
  void *planes[PXW_MAX_PLANES];
  size_t strides[PXW_MAX_PLANES]; /* bytes from one row to the next */
} PxwFrame;

bool pxw_primaries_equal(const PxwPrimaries *a, const PxwPrimaries *b);

bool pxw_format_is_hdr(const PxwFormat *format); /* PQ or HLG */
bool pxw_format_is_yuv(const PxwFormat *format);
/* Whether its orientation swaps a picture's width and height. */
bool pxw_format_turns_sideways(const PxwFormat *format);
int pxw_format_count_planes(const PxwFormat *format);
size_t pxw_format_row_bytes(const PxwFormat *format, int plane, int width);
int pxw_format_count_rows(const PxwFormat *format, int plane, int height);
bool pxw_format_equal(const PxwFormat *a, const PxwFormat *b);
/* "rgba8", "rgbx8", "bgra8", "bgrx8", "rgba16", "rgbaf", "i420" or "nv12"; YUV is BT.709, limited
 * range and cosited in x. False for any other name. */
bool pxw_format_from_name(const char *name, PxwFormat *format);

/* The bytes of its pixels, without the padding of rows. */
size_t pxw_frame_count_bytes(const PxwFrame *frame);
/* A view of the rows from `top`, which is even if the chroma has half the height, to `bottom`. */
PxwFrame pxw_frame_get_rows(const PxwFrame *frame, int top, int bottom);
