/* WebP files and animations. Not through libvips, which wants all frames at once and changes the
 * colors of transparent pixels even when lossless. */
#include "media/still-save.h"

#include <glib/gi18n-lib.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include "media/file-bytes.h"

#define MAX_DURATION 0xffffff

/* A frame waits for the next, whose time says how long it lasts. */
typedef struct {
  WebPMux *mux;
  WebPMemoryWriter waiting;
  gint64 start, end; /* of that frame */
  gboolean animated;
} Animation;

static void free_animation(gpointer data)
{
  Animation *animation = data;
  WebPMuxDelete(animation->mux);
  WebPMemoryWriterClear(&animation->waiting);
  g_free(animation);
}

static int keep_going(int percent, const WebPPicture *picture)
{
  return !g_cancellable_is_cancelled(picture->user_data);
}

static gboolean encode(const PxwFrame *frame, int quality, WebPMemoryWriter *writer,
                       GCancellable *cancellable)
{
  WebPConfig config;
  WebPPicture picture;
  if (!WebPConfigInit(&config) || !WebPPictureInit(&picture))
    return FALSE;
  config.lossless = config.exact = picture.use_argb = quality == 100;
  /* Lossless takes the quality for the effort. */
  if (!config.lossless)
    config.quality = (float)quality;
  picture.width = frame->width;
  picture.height = frame->height;
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = writer;
  picture.progress_hook = keep_going;
  picture.user_data = cancellable;

  gboolean done = (frame->format.opaque ? WebPPictureImportRGBX : WebPPictureImportRGBA)(
                      &picture, frame->planes[0], (int)frame->strides[0]) &&
                  WebPEncode(&config, &picture);
  WebPPictureFree(&picture);
  return done;
}

static gint64 to_milliseconds(gint64 time)
{
  return (time + PXW_MILLISECOND / 2) / PXW_MILLISECOND;
}

static gboolean push_waiting(Animation *animation, gint64 end)
{
  gint64 duration = to_milliseconds(end) - to_milliseconds(animation->start);
  WebPMuxFrameInfo frame = {
      .bitstream = {animation->waiting.mem, animation->waiting.size},
      .duration = (int)CLAMP(duration, 1, MAX_DURATION),
      .id = WEBP_CHUNK_ANMF,
      .dispose_method = WEBP_MUX_DISPOSE_NONE,
      .blend_method = WEBP_MUX_NO_BLEND,
  };
  WebPMuxAnimParams endless = {0};
  WebPMuxError result = animation->animated
                            ? WebPMuxPushFrame(animation->mux, &frame, TRUE)
                            : WebPMuxSetImage(animation->mux, &frame.bitstream, TRUE);
  WebPMemoryWriterClear(&animation->waiting);
  return result == WEBP_MUX_OK &&
         (!animation->animated ||
          WebPMuxSetAnimationParams(animation->mux, &endless) == WEBP_MUX_OK);
}

static gboolean set_chunk(WebPMux *mux, const char *name, GBytes *bytes)
{
  if (!bytes)
    return TRUE;
  WebPData data = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
  return WebPMuxSetChunk(mux, name, &data, TRUE) == WEBP_MUX_OK;
}

static gboolean begin(PxwStillFile *file)
{
  Animation *animation = file->state = g_new0(Animation, 1);
  WebPMemoryWriterInit(&animation->waiting);
  animation->mux = WebPMuxNew();
  return set_chunk(animation->mux, "ICCP", file->profile) &&
         set_chunk(animation->mux, "EXIF", file->metadata.exif) &&
         set_chunk(animation->mux, "XMP ", file->metadata.xmp);
}

static gboolean fail(GCancellable *cancellable, GError **error)
{
  return pxw_check_canceled(cancellable, error) &&
         pxw_fail_file(error, _("It is too large for WebP, or for the memory. Use TIFF or video."));
}

static gboolean add(PxwStillFile *file, const PxwSample *sample, GCancellable *cancellable,
                    GError **error)
{
  Animation *animation = file->state;
  if (animation)
    animation->animated = TRUE;
  if (!(animation ? push_waiting(animation, sample->time) : begin(file)))
    return fail(cancellable, error);

  animation = file->state;
  animation->start = sample->time;
  animation->end =
      sample->time + (sample->duration > 0 ? sample->duration
                                           : pxw_rate_to_time(pxw_rate_or_default(file->rate), 1));
  return encode(pxw_picture_get_frame(sample->picture), file->quality, &animation->waiting,
                cancellable) ||
         fail(cancellable, error);
}

static gboolean finish(PxwStillFile *file, GCancellable *cancellable, GError **error)
{
  Animation *animation = file->state;
  WebPData webp;
  if (!push_waiting(animation, animation->end) ||
      WebPMuxAssemble(animation->mux, &webp) != WEBP_MUX_OK)
    return fail(cancellable, error);

  GOutputVector whole = {webp.bytes, webp.size};
  gboolean written = pxw_file_write(file->path, &whole, 1, cancellable, error);
  WebPDataClear(&webp);
  return written;
}

const PxwStillEncoder pxw_webp_encoder = {
    .add = add, .finish = finish, .free_state = free_animation};
