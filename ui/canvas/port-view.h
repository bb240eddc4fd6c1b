/* The dot where a wire meets a node. */
#pragma once

#include <gtk/gtk.h>

#include "model/outline.h"

/* What a port gives or takes, or where its wire comes from. */
char *pxw_port_describe(const PxwPort *port);

#define PXW_TYPE_PORT_VIEW (pxw_port_view_get_type())
G_DECLARE_FINAL_TYPE(PxwPortView, pxw_port_view, PXW, PORT_VIEW, GtkWidget)

PxwPortView *pxw_port_view_new(void);
void pxw_port_view_set_port(PxwPortView *self, const PxwPort *port);
const PxwPort *pxw_port_view_get_port(PxwPortView *self);
/* Its center, in the coordinates of `ancestor`. */
graphene_point_t pxw_port_view_locate(PxwPortView *self, GtkWidget *ancestor);
