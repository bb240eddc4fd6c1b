/* Which of GStreamer's decoders and encoders run on special hardware, and whether to use them. */
#pragma once

#include <gst/gst.h>

/* FALSE with PIXWELD_HARDWARE_CODECS=0 in the environment. */
gboolean pxw_hardware_is_wanted(void);
gboolean pxw_factory_is_hardware(GstElementFactory *factory);
gboolean pxw_factory_decodes_video(GstElementFactory *factory);

/* Ranks hardware video decoders above the others, for the whole process: GStreamer ranks some the
 * same as software, and some not at all. Those that GST_PLUGIN_FEATURE_RANK names keep theirs. */
void pxw_hardware_prefer_decoders(void);
