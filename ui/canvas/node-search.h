/* A popover that finds a node type by what is typed. Emits "chosen" with the type's name. */
#pragma once

#include <gtk/gtk.h>

#include "catalog/graph.h"

#define PXW_TYPE_NODE_SEARCH (pxw_node_search_get_type())
G_DECLARE_FINAL_TYPE(PxwNodeSearch, pxw_node_search, PXW, NODE_SEARCH, GtkPopover)

GtkWidget *pxw_node_search_new(void);
/* Pops up, offering the types that `graph` can use. */
void pxw_node_search_open(PxwNodeSearch *self, PxwGraph *graph);
