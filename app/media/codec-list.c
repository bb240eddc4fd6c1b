#include "media/codec-list.h"

#include "media/video-file.h"

guint pxw_codec_list_count(void)
{
  return PXW_N_CODECS;
}

const char *pxw_codec_list_get_name(guint index)
{
  return pxw_codec_get(index)->name;
}

const char *pxw_codec_list_get_title(guint index)
{
  return pxw_codec_get(index)->title;
}

const char *pxw_codec_list_fit_extension(guint index, const char *extension)
{
  const char *candidates[] = {extension, "mp4", "mov"};
  for (guint i = 0; i < G_N_ELEMENTS(candidates); i++) {
    const PxwVideoFileFormat *format = pxw_video_file_format_find(candidates[i]);
    if (format && (format->codecs & (1U << index)))
      return candidates[i];
  }
  return "mkv";
}
