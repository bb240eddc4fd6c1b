/* Draws the playback's scope picture under its scale. Hidden while there is no scope.
 *
 * Property: "scope", which is "histogram", "waveform", "vectorscope" or "" for none. */
#pragma once

#include <adwaita.h>

#include "viewer/playback.h"

#define PXW_TYPE_SCOPE_VIEW (pxw_scope_view_get_type())
G_DECLARE_FINAL_TYPE(PxwScopeView, pxw_scope_view, PXW, SCOPE_VIEW, GtkWidget)

/* `playback` must outlive the widget. */
void pxw_scope_view_set_playback(PxwScopeView *self, PxwPlayback *playback);
