/* An OpenGL or OpenGL ES context that a toolkit lends to the thread that draws pictures. */
#pragma once

#include <glib.h>

/* The context shares its textures with the toolkit's own and is current on no other thread. */
typedef struct {
  gboolean (*make_current)(gpointer data); /* FALSE if it cannot; NULL means there is no context */
  void (*clear_current)(gpointer data);
  gpointer data;
} PxwGlContext;
