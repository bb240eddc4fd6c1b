/* The rows that say what to render, and the command that does the same.
 *
 * Signals: "changed". */
#pragma once

#include <adwaita.h>

#include "model/render-order.h"
#include "viewer/playback.h"

#define PXW_TYPE_RENDER_FORM (pxw_render_form_get_type())
G_DECLARE_FINAL_TYPE(PxwRenderForm, pxw_render_form, PXW, RENDER_FORM, GtkBox)

/* Fills in what suits the graph on show. */
void pxw_render_form_set_graph(PxwRenderForm *self, PxwWorkspace *workspace, PxwPlayback *playback);
/* Borrowed until the next change. NULL, with the reason, if a row is wrong. */
const PxwRenderOrder *pxw_render_form_get_order(PxwRenderForm *self, GError **error);
/* Whether the order would write over a file. */
gboolean pxw_render_form_would_replace(PxwRenderForm *self);
