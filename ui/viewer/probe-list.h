/* A table of the probed pixel's value after each node. */
#pragma once

#include <adwaita.h>

#include "viewer/playback.h"

#define PXW_TYPE_PROBE_LIST (pxw_probe_list_get_type())
G_DECLARE_FINAL_TYPE(PxwProbeList, pxw_probe_list, PXW, PROBE_LIST, AdwBin)

/* `playback` must outlive the widget. */
void pxw_probe_list_set_playback(PxwProbeList *self, PxwPlayback *playback);
