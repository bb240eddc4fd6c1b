/* Shows the OpenCL C that the graph became, one kernel at a time, linked to the selection. */
#pragma once

#include <adwaita.h>

#include "fusion/fusion.h"

#define PXW_TYPE_CODE_PANE (pxw_code_pane_get_type())
G_DECLARE_FINAL_TYPE(PxwCodePane, pxw_code_pane, PXW, CODE_PANE, AdwBin)

/* Both must outlive the widget. */
void pxw_code_pane_connect(PxwCodePane *self, PxwWorkspace *workspace, PxwFusion *fusion);
