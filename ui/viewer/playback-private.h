/* What the files of PxwPlayback share. */
#pragma once

#include "viewer/playback.h"

struct _PxwPlayback {
  GObject parent_instance;
  PxwWorkspace *workspace;
  PxwPreview *preview; /* NULL unless started */

  /* GTK makes a texture's context current when it reads the texture back, so that cannot be the
   * context of the render thread. The two share their textures. */
  GdkGLContext *render_context, *texture_context;
  PxwGlContext gl;

  /* The user's choices. */
  char *node, *second_node, *device, *scope_type;
  gboolean looping, fusing, wants_thumbnails;

  GdkTexture *picture, *second_picture, *scope;
  GHashTable *thumbnails; /* node -> GdkTexture */
  PxwProbe *probe;
  double aspect;
  PxwPreviewStatus status; /* its strings are interned, and its lists are these two */
  GStrv devices;
  double *kernel_ms;
  PxwCompiled *compiled;
  GError *error;
  char *recording; /* the path of the last one */
};

/* Hands the user's choices to the preview, if there is one. */
void pxw_playback_send_choices(PxwPlayback *self);
/* Fills in the callbacks of the views beside the main picture. */
void pxw_playback_connect_views(PxwPreviewCallbacks *callbacks);
/* Drops what those views show. */
void pxw_playback_clear_views(PxwPlayback *self);
