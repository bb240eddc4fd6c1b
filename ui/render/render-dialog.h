/* Renders the open graph to a file, with progress. */
#pragma once

#include <adwaita.h>

#include "viewer/playback.h"

#define PXW_TYPE_RENDER_DIALOG (pxw_render_dialog_get_type())
G_DECLARE_FINAL_TYPE(PxwRenderDialog, pxw_render_dialog, PXW, RENDER_DIALOG, AdwWindow)

void pxw_render_dialog_present(GtkWindow *parent, PxwWorkspace *workspace, PxwPlayback *playback);
