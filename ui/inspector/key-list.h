/* The keyframes of an animated number, one to a line. */
#pragma once

#include "inspector/field.h"

GtkWidget *pxw_key_list_new(PxwField *field);
/* Hides the list unless `value`, which may be NULL, has keys. */
void pxw_key_list_show(GtkWidget *list, PxwField *field, const PxwExpr *value);

/* Pauses, and gives the value a key at the playhead. */
void pxw_field_set_key(PxwField *field, double number, gboolean continuous);
