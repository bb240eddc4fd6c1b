/* Hands orders and moments to the render thread, which sleeps until there is one to paint. */
#include "player/preview-renderer-private.h"

#include "runtime/process.h"

static void free_order(Order *order)
{
  g_clear_pointer(&order->scene, pxw_scene_unref);
  g_free(order->device);
  g_free(order);
}

static void accept_order(PxwRenderer *self, Order *order)
{
  Order *before = self->order;
  self->order = order;
  if (!before || before->attempt != order->attempt || g_strcmp0(before->device, order->device) != 0)
    pxw_renderer_open_device(self);
  else if (before->fusing != order->fusing)
    self->has_kernels = FALSE;
  g_clear_pointer(&before, free_order);
}

static void set_flag(PxwRenderer *self, gboolean *flag, gboolean value)
{
  g_mutex_lock(&self->lock);
  *flag = value;
  g_cond_signal(&self->wake);
  g_mutex_unlock(&self->lock);
}

static void on_built(gpointer data)
{
  PxwRenderer *self = data;
  set_flag(self, &self->stale, TRUE);
}

static void on_room(gpointer data)
{
  PxwRenderer *self = data;
  set_flag(self, &self->starved, FALSE);
}

/* The flag goes up before the display is asked, so that room that comes meanwhile is not missed. */
static void check_room(PxwRenderer *self)
{
  set_flag(self, &self->starved, TRUE);
  if (pxw_display_has_room(pxw_painter_get_display(self->painter)))
    set_flag(self, &self->starved, FALSE);
}

static gboolean has_lead_in(const PxwRenderer *self)
{
  return self->new_moment && self->new_moment->lead_in;
}

/* Called with the lock. Once nothing has come for a while, it sharpens the picture, and then lets
 * the lookout work. */
static void wait_for_change(PxwRenderer *self)
{
  if (self->settle_time == 0) {
    g_cond_wait(&self->wake, &self->lock);
  } else if (!g_cond_wait_until(&self->wake, &self->lock, self->settle_time)) {
    self->settle_time = 0;
    if (self->report.painting.reduction > 1 && self->has_kernels)
      self->stale = TRUE;
    else
      pxw_lookout_settle(self->lookout);
  }
}

/* Waits until there is something to paint and room for it. FALSE when it is time to quit. */
static gboolean take_work(PxwRenderer *self)
{
  g_mutex_lock(&self->lock);
  while (!self->quit && !has_lead_in(self) && (!self->stale || self->starved))
    wait_for_change(self);
  gboolean quit = self->quit;
  Order *order = quit ? NULL : g_steal_pointer(&self->new_order);
  PxwMoment *moment = g_steal_pointer(&self->new_moment);
  self->stale = FALSE;
  g_cond_signal(&self->moment_taken);
  g_mutex_unlock(&self->lock);

  self->hurried = order || moment;
  self->serial += self->hurried;
  self->playing = moment && self->moment && moment->run == self->moment->run &&
                  moment->take == self->moment->take;
  if (moment) {
    g_clear_pointer(&self->moment, pxw_moment_free);
    self->moment = moment;
    self->moment_counted = FALSE;
  }
  if (order)
    accept_order(self, order);
  return !quit;
}

static gpointer run(gpointer data)
{
  static const PxwPainterCallbacks callbacks = {.built = on_built, .room = on_room};
  PxwRenderer *self = data;
  pxw_process_give_way(); /* first, as a CPU device's threads take after this one */
  self->painter = pxw_painter_new(&self->gl, &callbacks, self);
  while (take_work(self)) {
    pxw_renderer_update(self);
    check_room(self);
    if (self->has_kernels)
      pxw_painter_prebuild(self->painter);
  }
  PxwRenderReport untaken = pxw_renderer_take_report(self);
  pxw_render_report_clear(&untaken); /* so that the display deletes its texture */
  g_clear_pointer(&self->moment, pxw_moment_free);
  pxw_painter_free(self->painter);
  return NULL;
}

PxwRenderer *pxw_renderer_new(const PxwGlContext *gl, PxwLookout *lookout,
                              void (*changed)(gpointer data), gpointer data)
{
  PxwRenderer *self = g_new0(PxwRenderer, 1);
  if (gl)
    self->gl = *gl;
  self->lookout = lookout;
  self->changed = changed;
  self->data = data;
  g_mutex_init(&self->lock);
  g_cond_init(&self->wake);
  g_cond_init(&self->moment_taken);
  self->thread = g_thread_new("pxw-render", run, self);
  return self;
}

void pxw_renderer_free(PxwRenderer *self)
{
  set_flag(self, &self->quit, TRUE);
  g_thread_join(self->thread);
  g_clear_pointer(&self->order, free_order);
  g_clear_pointer(&self->new_order, free_order);
  pxw_render_report_clear(&self->report);
  g_cond_clear(&self->wake);
  g_cond_clear(&self->moment_taken);
  g_mutex_clear(&self->lock);
  g_free(self);
}

void pxw_renderer_configure(PxwRenderer *self, PxwScene *scene, const char *device, guint attempt,
                            gboolean fusing)
{
  Order *order = g_new(Order, 1);
  *order = (Order){scene ? pxw_scene_ref(scene) : NULL, g_strdup(device), attempt, fusing};
  g_mutex_lock(&self->lock);
  Order *dropped = self->new_order;
  self->new_order = order;
  self->report.outdated = self->report.device != NULL; /* a device's failure holds for any scene */
  self->stale = TRUE;
  g_cond_signal(&self->wake);
  g_mutex_unlock(&self->lock);
  g_clear_pointer(&dropped, free_order);
}

void pxw_renderer_show(PxwRenderer *self, PxwMoment *moment)
{
  g_mutex_lock(&self->lock);
  while (has_lead_in(self))
    g_cond_wait(&self->moment_taken, &self->lock);
  PxwMoment *dropped = self->new_moment;
  self->new_moment = moment;
  self->stale = TRUE;
  g_cond_signal(&self->wake);
  g_mutex_unlock(&self->lock);
  g_clear_pointer(&dropped, pxw_moment_free);
}

PxwRenderReport pxw_renderer_take_report(PxwRenderer *self)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  return pxw_render_report_take(&self->report);
}
