/* The side pane: the selected node's parameters, the graph's own, and the graph's problems. */
#pragma once

#include <adwaita.h>

#include "model/workspace.h"
#include "viewer/playback.h"

#define PXW_TYPE_INSPECTOR (pxw_inspector_get_type())
G_DECLARE_FINAL_TYPE(PxwInspector, pxw_inspector, PXW, INSPECTOR, AdwBin)

void pxw_inspector_set_workspace(PxwInspector *self, PxwWorkspace *workspace,
                                 PxwPlayback *playback);
/* Adds "edit-as-code" to a window's actions. */
void pxw_inspector_add_actions(PxwInspector *self, GActionMap *actions);
