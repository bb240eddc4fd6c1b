/* Lines of generated code, each knowing the node that it comes from. */
#pragma once

#include "compiler/arena.h"

typedef struct PxwText PxwText;

PxwText *pxw_text_new(PxwArena *arena);
gboolean pxw_text_is_empty(const PxwText *text);
/* The node, or NULL, of the lines that are added from now on. */
void pxw_text_set_node(PxwText *text, const char *node);

/* Adds one line, which is indented by the braces that end and start the lines around it. */
void pxw_text_line(PxwText *text, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* An empty line, unless there is one already or a block has just opened. */
void pxw_text_gap(PxwText *text);
/* Adds any number of lines exactly as they are. */
void pxw_text_verbatim(PxwText *text, const char *lines, gsize length);
void pxw_text_append(PxwText *text, const PxwText *other);

/* `line_nodes`, if given, gains a copy of each line's node. */
char *pxw_text_render(const PxwText *text, GPtrArray *line_nodes);
