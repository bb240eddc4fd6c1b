/* Draws a text with Pango, as the floats that a `lettering` parameter gives to node code.
 * docs/text.md has their layout. */
#pragma once

#include <glib.h>

typedef struct {
  const char *text; /* plain; each "{}" leaves room for a number, and "{{}}" stands for "{}" */
  const char *font; /* a family and styles, as in "Serif Bold Italic" */
  double size;      /* of the font, in pixels */
  double align;     /* of the lines: 0 left, 0.5 centered, 1 right */
} PxwLettering;

/* Fails as PXW_ERROR_GRAPH if the text is too long or too large; the message is a clause about it.
 * The first call reads the system's list of fonts. */
GBytes *pxw_lettering_draw(const PxwLettering *lettering, GError **error);
