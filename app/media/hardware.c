#include "media/hardware.h"

#include <string.h>

gboolean pxw_hardware_is_wanted(void)
{
  return g_strcmp0(g_getenv("PIXWELD_HARDWARE_CODECS"), "0") != 0;
}

gboolean pxw_factory_is_hardware(GstElementFactory *factory)
{
  return strstr(gst_element_factory_get_metadata(factory, GST_ELEMENT_METADATA_KLASS),
                GST_ELEMENT_FACTORY_KLASS_HARDWARE) != NULL;
}

gboolean pxw_factory_decodes_video(GstElementFactory *factory)
{
  return gst_element_factory_list_is_type(factory, GST_ELEMENT_FACTORY_TYPE_DECODER |
                                                       GST_ELEMENT_FACTORY_TYPE_MEDIA_VIDEO |
                                                       GST_ELEMENT_FACTORY_TYPE_MEDIA_IMAGE);
}

void pxw_hardware_prefer_decoders(void)
{
  const char *chosen = g_getenv("GST_PLUGIN_FEATURE_RANK");
  GList *decoders =
      gst_element_factory_list_get_elements(GST_ELEMENT_FACTORY_TYPE_DECODER, GST_RANK_NONE);

  for (const GList *link = decoders; link; link = link->next) {
    GstPluginFeature *feature = link->data;
    guint rank = gst_plugin_feature_get_rank(feature);
    /* Added to, so that they keep their order among themselves. */
    if (pxw_factory_decodes_video(link->data) && pxw_factory_is_hardware(link->data) &&
        rank <= GST_RANK_PRIMARY && !(chosen && strstr(chosen, GST_OBJECT_NAME(feature))))
      gst_plugin_feature_set_rank(feature, GST_RANK_PRIMARY + 1 + rank);
  }
  gst_plugin_feature_list_free(decoders);
}
