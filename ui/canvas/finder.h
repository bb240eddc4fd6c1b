/* A button with a list of the graph's nodes, notes and frames, narrowed by typing.
 *
 * Signal: "chosen", with a PxwMatch. */
#pragma once

#include <adwaita.h>

#include "model/find.h"
#include "model/workspace.h"

#define PXW_TYPE_FINDER (pxw_finder_get_type())
G_DECLARE_FINAL_TYPE(PxwFinder, pxw_finder, PXW, FINDER, AdwBin)

void pxw_finder_set_workspace(PxwFinder *self, PxwWorkspace *workspace);
void pxw_finder_open(PxwFinder *self);
