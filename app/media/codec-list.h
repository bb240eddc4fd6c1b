/* The video codecs by number, for a caller that offers a choice and knows no GStreamer. */
#pragma once

#include <glib.h>

guint pxw_codec_list_count(void);
/* As --codec takes it, and as people write it. */
const char *pxw_codec_list_get_name(guint index);
const char *pxw_codec_list_get_title(guint index);
/* `extension` if such a file can hold the codec, else that of the most usual one that can. */
const char *pxw_codec_list_fit_extension(guint index, const char *extension);
