/* TIFF files, a page for each frame. Not through libvips, which wants all pages at once and writes
 * no EXIF. */
#include "media/still-save.h"

#include <string.h>

#include "media/exif.h"
#include "media/file-bytes.h"
#include "media/tiff-file.h"

#define STRIP_BYTES (1 << 18)

static void free_state(gpointer state)
{
  pxw_tiff_close(state);
  g_free(state);
}

/* An EXIF block is a TIFF file itself. With its first directory unlinked it serves as the start of
 * ours, and so all of its offsets stay right. */
static gboolean write_exif(const char *path, GBytes *exif, GCancellable *cancellable,
                           GError **error)
{
  static const guint8 no_directory[4] = {0};
  gsize size;
  const guint8 *bytes = g_bytes_get_data(exif, &size);
  GOutputVector parts[] = {
      {bytes, PXW_EXIF_HEADER_SIZE - sizeof no_directory},
      {no_directory, sizeof no_directory},
      {bytes + PXW_EXIF_HEADER_SIZE, size - PXW_EXIF_HEADER_SIZE},
  };
  return pxw_file_write(path, parts, G_N_ELEMENTS(parts), cancellable, error);
}

static void link_exif(TIFF *tiff, GBytes *exif)
{
  static const guint16 links[] = {TIFFTAG_EXIFIFD, TIFFTAG_GPSIFD};
  for (const guint16 *tag = pxw_exif_text_tags; *tag; tag++) {
    g_autofree char *text = pxw_exif_get_text(exif, *tag);
    if (text)
      TIFFSetField(tiff, *tag, text);
  }
  for (guint i = 0; i < G_N_ELEMENTS(links); i++) {
    uint64_t offset = pxw_exif_get_number(exif, links[i]);
    if (offset > 0 && !TIFFIsBigTIFF(tiff))
      TIFFSetField(tiff, links[i], offset);
  }
}

static void set_block(TIFF *tiff, ttag_t tag, GBytes *block)
{
  if (block)
    TIFFSetField(tiff, tag, (uint32_t)g_bytes_get_size(block), g_bytes_get_data(block, NULL));
}

static gboolean begin(PxwStillFile *file, GCancellable *cancellable, GError **error)
{
  const PxwMetadata *metadata = &file->metadata;
  PxwTiffFile *output = file->state = g_new0(PxwTiffFile, 1);
  const char *mode = file->large ? "w8" : "w";

  if (metadata->exif && !file->large) {
    if (!write_exif(file->path, metadata->exif, cancellable, error))
      return FALSE;
    mode = "a";
  }
  if (!pxw_tiff_open(output, file->path, mode))
    return pxw_fail_saving(error, pxw_tiff_get_cause(output));
  if (metadata->exif)
    link_exif(output->tiff, metadata->exif);
  set_block(output->tiff, TIFFTAG_XMLPACKET, metadata->xmp);
  set_block(output->tiff, TIFFTAG_RICHTIFFIPTC, metadata->iptc);
  return TRUE;
}

static gsize get_sample_size(const PxwFormat *format)
{
  return pxw_format_row_bytes(format, 0, 1) / 4;
}

static void describe_page(TIFF *tiff, const PxwStillFile *file, const PxwFrame *frame)
{
  const PxwFormat *format = &frame->format;
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, frame->width);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, frame->height);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, (int)(8 * get_sample_size(format)));
  TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT,
               format->layout == PXW_LAYOUT_RGBAF ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
  TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, pxw_still_file_get_channels(file, format).count);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, file->gray ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
  TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  if (!format->opaque)
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, (uint16_t[]){EXTRASAMPLE_UNASSALPHA});
  TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, (uint32_t)(1 + STRIP_BYTES / TIFFScanlineSize(tiff)));
  TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
  TIFFSetField(tiff, TIFFTAG_XRESOLUTION, file->resolution * PXW_MILLIMETERS_AN_INCH);
  TIFFSetField(tiff, TIFFTAG_YRESOLUTION,
               pxw_still_file_get_resolution_y(file) * PXW_MILLIMETERS_AN_INCH);
  set_block(tiff, TIFFTAG_ICCPROFILE, file->profile);
}

static gboolean write_rows(TIFF *tiff, const PxwFrame *frame, PxwChannelRange channels,
                           GCancellable *cancellable)
{
  gsize sample = get_sample_size(&frame->format), pixel = sample * channels.count;
  g_autofree guint8 *row = g_malloc(pixel * frame->width);

  for (int y = 0; y < frame->height; y++) {
    const guint8 *from =
        (const guint8 *)frame->planes[0] + frame->strides[0] * y + sample * channels.first;
    for (gsize x = 0; x < (gsize)frame->width; x++)
      memcpy(row + pixel * x, from + 4 * sample * x, pixel);
    if (g_cancellable_is_cancelled(cancellable) || TIFFWriteScanline(tiff, row, y, 0) < 0)
      return FALSE;
  }
  return TRUE;
}

static gboolean add(PxwStillFile *file, const PxwSample *sample, GCancellable *cancellable,
                    GError **error)
{
  if (!file->state && !begin(file, cancellable, error))
    return FALSE;

  PxwTiffFile *output = file->state;
  const PxwFrame *frame = pxw_picture_get_frame(sample->picture);
  describe_page(output->tiff, file, frame);
  if (write_rows(output->tiff, frame, pxw_still_file_get_channels(file, &frame->format),
                 cancellable) &&
      TIFFWriteDirectory(output->tiff))
    return TRUE;
  return pxw_check_canceled(cancellable, error) &&
         pxw_fail_saving(error, pxw_tiff_get_cause(output));
}

static gboolean finish(PxwStillFile *file, GCancellable *cancellable, GError **error)
{
  PxwTiffFile *output = file->state;
  return TIFFFlush(output->tiff) || pxw_fail_saving(error, pxw_tiff_get_cause(output));
}

const PxwStillEncoder pxw_tiff_encoder = {.add = add, .finish = finish, .free_state = free_state};
