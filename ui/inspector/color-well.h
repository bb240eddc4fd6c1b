/* A swatch that opens a color chooser, for a color that lies within a field's list of numbers. */
#pragma once

#include "inspector/field.h"

/* Its red is at `first` in the list. With `has_alpha` the color is the whole list, and may have a
 * fourth number. */
GtkWidget *pxw_color_well_new(PxwField *field, const char *label, guint first, gboolean has_alpha);
/* Redraws it from the field's value. */
void pxw_color_well_update(GtkWidget *widget);
