/* A popover that finds a node type, or a port, by what is typed.
 *
 * Emits "chosen" with a type's name, or "port-chosen" with a PxwPort. */
#pragma once

#include <gtk/gtk.h>

#include "model/outline.h"

typedef struct {
  const char *prompt;     /* shown while nothing is typed */
  const PxwPort *fits[2]; /* only types that can be wired to these are offered; may be NULL */
  GPtrArray *ports;       /* of PxwPort, offered before the types; may be NULL */
} PxwSearchOffer;

#define PXW_TYPE_NODE_SEARCH (pxw_node_search_get_type())
G_DECLARE_FINAL_TYPE(PxwNodeSearch, pxw_node_search, PXW, NODE_SEARCH, GtkPopover)

GtkWidget *pxw_node_search_new(void);
/* Pops up, offering types that `graph` can use. */
void pxw_node_search_open(PxwNodeSearch *self, PxwGraph *graph, const PxwSearchOffer *offer);
