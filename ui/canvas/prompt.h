/* A popover that asks for one line of text about something on the canvas. */
#pragma once

#include "canvas/canvas-scene.h"

/* Returns FALSE, and sets `error`, to keep the popover open. `text` is NULL for "Delete". */
typedef gboolean (*PxwPromptFunc)(gpointer owner, const char *subject, const char *text,
                                  GError **error);

typedef struct {
  graphene_rect_t area; /* in graph coordinates */
  const char *label, *text;
  gboolean can_delete;
  PxwPromptFunc answered;
  gpointer owner; /* outlives the canvas */
  const char *subject;
} PxwPrompt;

void pxw_prompt_show(PxwCanvas *canvas, const PxwPrompt *prompt);
