/* Two OpenGL contexts without a window that share their textures: one to lend to a display, and one
 * that stands for the toolkit's. */
#pragma once

#include "display/gl-context.h"
#include "display/image.h"
#include "executor/frame.h"

typedef enum {
  GL_FIXTURE_EGL,
  GL_FIXTURE_EGL_ES,
  GL_FIXTURE_GLX,
} GlFixtureKind;

typedef struct GlFixture GlFixture;

/* NULL if this machine cannot make them. EGL uses Mesa's surfaceless platform, else the first
 * device; GLX uses $DISPLAY. */
GlFixture *gl_fixture_new(GlFixtureKind kind);
void gl_fixture_free(GlFixture *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GlFixture, gl_fixture_free)

PxwGlContext gl_fixture_lend(GlFixture *self);

/* How many bytes of `image` differ from what the RGBA8 `frame` should look like. A texture is read
 * through the toolkit's context, on a thread of its own; pixels need no fixture. */
gsize gl_fixture_count_differences(GlFixture *self, const PxwDisplayImage *image,
                                   const PxwFrame *frame);
