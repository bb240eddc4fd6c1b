/* Notes and frames for the keyboard and for screen readers. */
#include "canvas/note-layer-private.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "canvas/note-drawing.h"
#include "widgets.h"

static graphene_rect_t get_bounds(PxwNoteLayer *self, guint index)
{
  return pxw_note_get_bounds(&g_array_index(self->notes, PxwNote, index), GTK_WIDGET(self->canvas));
}

static void on_focused(PxwNoteLayer *self, GtkEventController *controller)
{
  guint index;
  if (!g_ptr_array_find(self->handles, gtk_event_controller_get_widget(controller), &index))
    return;
  if (!pxw_workspace_is_note_selected(self->workspace, index))
    pxw_workspace_select_note(self->workspace, index);
  pxw_canvas_reveal(self->canvas, get_bounds(self, index));
}

static GtkWidget *new_handle(PxwNoteLayer *self)
{
  GtkWidget *handle = g_object_new(ADW_TYPE_BIN, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP,
                                   "focusable", TRUE, "can-target", FALSE, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new();
  pxw_observe(focus, "enter", on_focused, self);
  gtk_widget_add_controller(handle, focus);
  gtk_widget_set_parent(handle, GTK_WIDGET(self->canvas));
  return handle;
}

static void show_selection(PxwNoteLayer *self)
{
  for (guint i = 0; i < self->handles->len; i++)
    gtk_accessible_update_state(self->handles->pdata[i], GTK_ACCESSIBLE_STATE_SELECTED,
                                pxw_workspace_is_note_selected(self->workspace, i), -1);
  gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
}

void pxw_note_layer_update_handles(PxwNoteLayer *self)
{
  GtkWidget *canvas = GTK_WIDGET(self->canvas);
  /* A handle is about to go, or to stand for another note. */
  if (self->handles->len != self->notes->len &&
      g_ptr_array_find(self->handles, gtk_widget_get_focus_child(canvas), NULL))
    gtk_widget_grab_focus(canvas);
  while (self->handles->len < self->notes->len)
    g_ptr_array_add(self->handles, new_handle(self));
  g_ptr_array_set_size(self->handles, (int)self->notes->len);

  for (guint i = 0; i < self->notes->len; i++) {
    const PxwNote *note = &g_array_index(self->notes, PxwNote, i);
    g_autofree char *label =
        g_strdup_printf(note->kind == PXW_NOTE_FRAME ? _("Frame: %s") : _("Note: %s"), note->text);
    pxw_widget_set_label(self->handles->pdata[i], label);
  }
}

/* Tab goes by where widgets lie, and a screen reader points there. */
static void on_laid_out(PxwNoteLayer *self)
{
  double zoom = pxw_canvas_get_zoom(self->canvas);
  for (guint i = 0; i < self->handles->len; i++) {
    graphene_rect_t bounds = get_bounds(self, i);
    graphene_point_t corner = pxw_canvas_to_widget(self->canvas, bounds.origin);
    gtk_widget_measure(self->handles->pdata[i], GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL,
                       NULL);
    gtk_widget_allocate(self->handles->pdata[i], bounds.size.width * zoom,
                        bounds.size.height * zoom, -1, gsk_transform_translate(NULL, &corner));
  }
}

static void on_canvas_destroyed(PxwNoteLayer *self)
{
  g_ptr_array_set_size(self->handles, 0);
}

void pxw_note_layer_focus_next(PxwNoteLayer *self)
{
  const GArray *selected = pxw_workspace_get_selected_notes(self->workspace);
  guint next = selected->len > 0 ? g_array_index(selected, guint, selected->len - 1) + 1 : 0;
  if (self->handles->len == 0) {
    pxw_workspace_tell(self->workspace, _("There are no notes or frames here"));
    return;
  }
  next %= self->handles->len;
  pxw_workspace_select_note(self->workspace, next);
  gtk_widget_grab_focus(self->handles->pdata[next]);
}

/* For a note that is selected alone. With more, the canvas moves them all. */
static gboolean on_key_pressed(PxwNoteLayer *self, guint key, guint code, GdkModifierType state)
{
  const GArray *selected = pxw_workspace_get_selected_notes(self->workspace);
  if (selected->len != 1 || pxw_workspace_get_current(self->workspace) ||
      !pxw_canvas_has_keys(self->canvas))
    return GDK_EVENT_PROPAGATE;

  guint index = g_array_index(selected, guint, 0);
  GdkModifierType modifiers = state & gtk_accelerator_get_default_mod_mask();
  gboolean resizing = modifiers == (GDK_CONTROL_MASK | GDK_SHIFT_MASK);
  int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  if (key == GDK_KEY_Escape && self->dragging)
    pxw_note_layer_abandon_drag(self);
  else if (key == GDK_KEY_Return && modifiers == 0)
    pxw_note_layer_edit(self, index);
  else if ((dx != 0 || dy != 0) && (resizing || modifiers == GDK_SHIFT_MASK))
    pxw_note_layer_nudge(self, index, resizing, dx * PXW_CANVAS_NUDGE, dy * PXW_CANVAS_NUDGE);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

void pxw_note_layer_add_keys(PxwNoteLayer *self)
{
  self->handles = g_ptr_array_new_with_free_func((GDestroyNotify)gtk_widget_unparent);
  pxw_observe(self->canvas, "laid-out", on_laid_out, self);
  pxw_observe(self->canvas, "destroy", on_canvas_destroyed, self);
  pxw_observe(self->workspace, "selection-changed", show_selection, self);

  GtkEventController *keys = gtk_event_controller_key_new();
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  pxw_observe(keys, "key-pressed", on_key_pressed, self);
  gtk_widget_add_controller(GTK_WIDGET(self->canvas), keys);
}
