#include "media/exr-pixels.h"

#include <ImfCRgbaFile.h>
#include <string.h>

static const exr_attr_chlist_entry_t *find_channel(const exr_attr_chlist_t *list, const char *layer,
                                                   const char *name)
{
  g_autofree char *full_name = g_strconcat(layer, name, NULL);
  for (int i = 0; i < list->num_channels; i++)
    if (g_ascii_strcasecmp(list->entries[i].name.str, full_name) == 0)
      return &list->entries[i];
  return NULL;
}

/* What the names of the picture's channels start with. */
static char *choose_layer(const exr_attr_chlist_t *list)
{
  const char *best = NULL;
  for (int i = 0; i < list->num_channels; i++) {
    const char *name = list->entries[i].name.str;
    if (strlen(name) == 1 && strchr("RGBY", name[0]))
      return g_strdup("");
    if (g_str_has_suffix(name, "Combined.R") || (!best && g_str_has_suffix(name, ".R")))
      best = name;
  }
  return best ? g_strndup(best, strlen(best) - 1) : g_strdup("");
}

PxwExrChannels pxw_exr_choose_channels(const PxwExrFile *file)
{
  PxwExrChannels channels = {.half = TRUE};
  const exr_attr_chlist_t *list = NULL;
  if (exr_get_channels(file->context, 0, &list) != EXR_ERR_SUCCESS || list->num_channels < 1)
    return channels;

  g_autofree char *layer = choose_layer(list);
  const exr_attr_chlist_entry_t *found[4] = {
      find_channel(list, layer, "R"), find_channel(list, layer, "G"),
      find_channel(list, layer, "B"), find_channel(list, layer, "A")};
  if (!found[0] && !found[1] && !found[2]) {
    const exr_attr_chlist_entry_t *luminance = find_channel(list, "", "Y");
    found[0] = luminance ? luminance : &list->entries[0];
    if (found[0] == found[3])
      found[3] = NULL;
    channels.chroma = luminance && find_channel(list, "", "RY");
    channels.gray = !channels.chroma;
  }
  for (int i = 0; i < 4; i++) {
    channels.names[i] = found[i] ? found[i]->name.str : NULL;
    channels.half &= !found[i] || found[i]->pixel_type == EXR_PIXEL_HALF;
  }
  return channels;
}

/* Whether the older interface, which knows only channels named R, G, B, Y and A, finds them. */
static gboolean has_plain_names(const PxwExrChannels *channels)
{
  for (int i = 0; i < 4; i++) {
    const char *name = channels->names[i];
    if (name && (strlen(name) != 1 || !strchr(i < 3 ? "RGBY" : "A", name[0])))
      return FALSE;
  }
  return TRUE;
}

/* The older interface gives only halves, but reads DWA and rebuilds subsampled chroma. */
static gboolean read_halves(PxwExrFile *file, const exr_attr_box2i_t *window, float *pixels,
                            GCancellable *cancellable)
{
  const char *path = NULL;
  exr_get_file_name(file->context, &path);
  ImfInputFile *input = ImfOpenInputFile(path);
  int width = window->max.x - window->min.x + 1;
  g_autofree ImfRgba *row = g_new0(ImfRgba, width);

  gboolean going = input && ImfInputSetFrameBuffer(input, row - window->min.x, 1, 0);
  for (int y = window->min.y; going && y <= window->max.y; y++, pixels += (gsize)width * 4) {
    going = !g_cancellable_is_cancelled(cancellable) && ImfInputReadPixels(input, y, y);
    ImfHalfToFloatArray(width * 4, (const ImfHalf *)row, pixels);
  }
  if (input)
    ImfCloseInputFile(input);
  return pxw_exr_check(file, going ? EXR_ERR_SUCCESS : EXR_ERR_CORRUPT_CHUNK);
}

/* Has the decoder unpack each channel as it is stored, into a plane of its own in `buffer`. */
static void aim_channels(exr_decode_pipeline_t *decoder, guint8 *buffer)
{
  for (int i = 0; i < decoder->channel_count; i++) {
    exr_coding_channel_info_t *channel = &decoder->channels[i];
    channel->user_data_type = channel->data_type;
    channel->user_bytes_per_element = (int16_t)channel->bytes_per_element;
    channel->user_pixel_stride = (int32_t)channel->bytes_per_element;
    channel->user_line_stride = channel->user_pixel_stride * channel->width;
    channel->decode_to_ptr = buffer;
    buffer += (gsize)channel->user_line_stride * channel->height;
  }
}

static float get_sample(const exr_coding_channel_info_t *channel, int x, int y)
{
  union {
    ImfHalf half;
    float single;
    guint32 whole;
  } sample;
  gsize index = (gsize)y * channel->width + x;
  memcpy(&sample, channel->decode_to_ptr + index * channel->user_pixel_stride,
         channel->user_pixel_stride);

  if (channel->data_type == EXR_PIXEL_HALF)
    return ImfHalfToFloat(sample.half);
  return channel->data_type == EXR_PIXEL_FLOAT ? sample.single : (float)sample.whole;
}

static void copy_channel(const exr_coding_channel_info_t *channel, float *corner, gsize stride)
{
  for (int y = 0; y < channel->height; y++)
    for (int x = 0; x < channel->width; x++)
      corner[y * stride + (gsize)x * 4] = get_sample(channel, x, y);
}

/* `corner` is where the chunk's first pixel goes, and `stride` counts floats. */
static gboolean read_chunk(PxwExrFile *file, const exr_chunk_info_t *chunk,
                           const PxwExrChannels *channels, float *corner, gsize stride)
{
  g_autofree guint8 *buffer = g_try_malloc(chunk->unpacked_size);
  exr_decode_pipeline_t decoder = EXR_DECODE_PIPELINE_INITIALIZER;
  if (!pxw_exr_check(file, buffer ? exr_decoding_initialize(file->context, 0, chunk, &decoder)
                                  : EXR_ERR_OUT_OF_MEMORY))
    return FALSE;

  aim_channels(&decoder, buffer);
  gboolean done =
      pxw_exr_check(file, exr_decoding_choose_default_routines(file->context, 0, &decoder));
  /* A chunk that would not shrink is stored as it is, which OpenEXR 3.1 overlooks for B44. */
  if (chunk->packed_size == chunk->unpacked_size)
    decoder.decompress_fn = NULL;
  done = done && pxw_exr_check(file, exr_decoding_run(file->context, 0, &decoder));
  for (int i = 0; done && i < decoder.channel_count; i++)
    for (int k = 0; k < 4; k++)
      if (g_strcmp0(channels->names[k], decoder.channels[i].channel_name) == 0)
        copy_channel(&decoder.channels[i], corner + k, stride);
  exr_decoding_destroy(file->context, &decoder);
  return done;
}

static gboolean read_chunks(PxwExrFile *file, const PxwExrChannels *channels,
                            const exr_attr_box2i_t *window, float *pixels,
                            GCancellable *cancellable)
{
  exr_context_t context = file->context;
  int width = window->max.x - window->min.x + 1, height = window->max.y - window->min.y + 1;
  int step_x = width, step_y = 1;
  exr_storage_t storage = EXR_STORAGE_SCANLINE;
  exr_get_storage(context, 0, &storage);
  gboolean tiled = storage == EXR_STORAGE_TILED;
  if (!pxw_exr_check(file, tiled ? exr_get_tile_sizes(context, 0, 0, 0, &step_x, &step_y)
                                 : exr_get_scanlines_per_chunk(context, 0, &step_y)))
    return FALSE;

  gsize stride = (gsize)width * 4;
  for (int y = 0; y < height; y += step_y) {
    for (int x = 0; x < width; x += step_x) {
      exr_chunk_info_t chunk;
      exr_result_t found =
          tiled ? exr_read_tile_chunk_info(context, 0, x / step_x, y / step_y, 0, 0, &chunk)
                : exr_read_scanline_chunk_info(context, 0, window->min.y + y, &chunk);
      if (!pxw_exr_check(file, found) || g_cancellable_is_cancelled(cancellable) ||
          !read_chunk(file, &chunk, channels, pixels + y * stride + (gsize)x * 4, stride))
        return FALSE;
    }
  }
  return TRUE;
}

gboolean pxw_exr_read_pixels(PxwExrFile *file, const PxwExrChannels *channels,
                             const exr_attr_box2i_t *window, float *pixels,
                             GCancellable *cancellable)
{
  exr_compression_t compression = EXR_COMPRESSION_NONE;
  exr_get_compression(file->context, 0, &compression);
  gboolean dwa = compression == EXR_COMPRESSION_DWAA || compression == EXR_COMPRESSION_DWAB;

  if (has_plain_names(channels) && (channels->half || channels->chroma || dwa))
    return read_halves(file, window, pixels, cancellable);
  return read_chunks(file, channels, window, pixels, cancellable);
}
