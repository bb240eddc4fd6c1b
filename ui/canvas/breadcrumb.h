/* The way from the whole graph to the group that is shown, as buttons that lead back. */
#pragma once

#include <adwaita.h>

#include "model/workspace.h"

#define PXW_TYPE_BREADCRUMB (pxw_breadcrumb_get_type())
G_DECLARE_FINAL_TYPE(PxwBreadcrumb, pxw_breadcrumb, PXW, BREADCRUMB, AdwBin)

void pxw_breadcrumb_set_workspace(PxwBreadcrumb *self, PxwWorkspace *workspace);
