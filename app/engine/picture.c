#include "engine/picture.h"

struct PxwPicture {
  PxwFrame frame;
  cl_mem mems[PXW_MAX_PLANES];
  gboolean pinned;
  GDestroyNotify release;
  gpointer data;
};

PxwPicture *pxw_picture_wrap(const PxwFrame *frame, GDestroyNotify release, gpointer data)
{
  PxwPicture *picture = g_atomic_rc_box_new(PxwPicture);
  *picture = (PxwPicture){.frame = *frame, .release = release, .data = data};
  return picture;
}

PxwPicture *pxw_picture_wrap_mems(const PxwFrame *frame, const cl_mem mems[PXW_MAX_PLANES],
                                  GDestroyNotify release, gpointer data)
{
  PxwPicture *picture = pxw_picture_wrap(frame, release, data);
  memcpy(picture->mems, mems, sizeof picture->mems);
  return picture;
}

PxwPicture *pxw_picture_wrap_pinned(const PxwFrame *frame, GDestroyNotify release, gpointer data)
{
  PxwPicture *picture = pxw_picture_wrap(frame, release, data);
  picture->pinned = TRUE;
  return picture;
}

gboolean pxw_picture_is_pinned(const PxwPicture *picture)
{
  return picture->pinned;
}

PxwPicture *pxw_picture_ref(PxwPicture *picture)
{
  return g_atomic_rc_box_acquire(picture);
}

static void clear_picture(gpointer data)
{
  PxwPicture *picture = data;
  if (picture->release)
    picture->release(picture->data);
}

void pxw_picture_unref(PxwPicture *picture)
{
  g_atomic_rc_box_release_full(picture, clear_picture);
}

const PxwFrame *pxw_picture_get_frame(const PxwPicture *picture)
{
  return &picture->frame;
}

cl_mem pxw_picture_get_mem(const PxwPicture *picture, int plane)
{
  return picture->mems[plane];
}
