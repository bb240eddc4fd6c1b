/* The colors of source code, in the code pane and the code editor alike. */
#pragma once

#include <gtksourceview/gtksource.h>

/* Highlights the buffer as that language, in colors that follow the light or dark style. */
void pxw_source_buffer_highlight(GtkSourceBuffer *buffer, const char *language);
