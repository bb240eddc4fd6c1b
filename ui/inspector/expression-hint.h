/* The line under an expression: what is wrong with it, or what it comes to at the playhead. */
#pragma once

#include "inspector/field.h"

GtkWidget *pxw_expression_hint_new(void);
/* For `text` as the field's value. NULL hides the hint. */
void pxw_expression_hint_show(GtkWidget *hint, const PxwField *field, const char *text);
