/* Shows the OpenCL C that the graph became, one kernel at a time. */
#pragma once

#include <adwaita.h>

#include "viewer/playback.h"

#define PXW_TYPE_CODE_PANE (pxw_code_pane_get_type())
G_DECLARE_FINAL_TYPE(PxwCodePane, pxw_code_pane, PXW, CODE_PANE, AdwBin)

/* `playback` must outlive the widget. */
void pxw_code_pane_set_playback(PxwCodePane *self, PxwPlayback *playback);
