#include "canvas/note-layer-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "canvas/arrange.h"
#include "canvas/note-drawing.h"
#include "canvas/prompt.h"
#include "graph/edit.h"
#include "widgets.h"

#define NEW_WIDTH 190
#define NEW_NOTE_HEIGHT 56
#define NEW_FRAME_HEIGHT 150
#define FRAME_MARGIN 14
#define NONE G_MAXUINT

G_DEFINE_FINAL_TYPE(PxwNoteLayer, pxw_note_layer, G_TYPE_OBJECT)

static PxwNote *note_at(PxwNoteLayer *self, guint index)
{
  return &g_array_index(self->notes, PxwNote, index);
}

static graphene_rect_t bounds_of(PxwNoteLayer *self, const PxwNote *note)
{
  return pxw_note_get_bounds(note, GTK_WIDGET(self->canvas));
}

static void place(PxwNote *note, graphene_rect_t area)
{
  note->x = round(area.origin.x);
  note->y = round(area.origin.y);
  note->width = round(area.size.width);
  note->height = round(area.size.height);
}

static void on_changed(PxwNoteLayer *self)
{
  g_clear_pointer(&self->notes, g_array_unref);
  self->notes = pxw_notes_list(pxw_workspace_get_document(self->workspace));
  self->dragging = FALSE;

  graphene_rect_t extent = GRAPHENE_RECT_INIT(0, 0, 0, 0);
  for (guint i = 0; i < self->notes->len; i++) {
    graphene_rect_t bounds = bounds_of(self, note_at(self, i));
    graphene_rect_union(extent.size.width > 0 ? &extent : &bounds, &bounds, &extent);
  }
  pxw_canvas_set_notes_extent(self->canvas, extent);
  pxw_note_layer_update_handles(self);
}

static void draw_note(PxwNoteLayer *self, guint index, GtkSnapshot *snapshot)
{
  gboolean selected = pxw_workspace_is_note_selected(self->workspace, index);
  PxwNote note = *note_at(self, index);
  if (selected) {
    note.x += pxw_canvas_get_shift(self->canvas).x;
    note.y += pxw_canvas_get_shift(self->canvas).y;
  }
  pxw_note_snapshot(&note, GTK_WIDGET(self->canvas), selected, snapshot);
}

static void on_draw(PxwNoteLayer *self, GtkSnapshot *snapshot)
{
  static const PxwNoteKind back_to_front[] = {PXW_NOTE_FRAME, PXW_NOTE_TEXT};
  for (guint pass = 0; pass < G_N_ELEMENTS(back_to_front); pass++)
    for (guint i = 0; i < self->notes->len; i++)
      if (note_at(self, i)->kind == back_to_front[pass])
        draw_note(self, i, snapshot);
}

static gboolean on_answer(gpointer owner, const char *subject, const char *text, GError **error)
{
  PxwNoteLayer *self = owner;
  const PxwDocument *document = pxw_workspace_get_document(self->workspace);
  g_autofree char *words = g_strdup(text);
  PxwNote note = self->start;
  gboolean kept = text && (*text || note.kind == PXW_NOTE_FRAME);

  note.text = words;
  if (self->index != NONE)
    pxw_workspace_apply(self->workspace,
                        pxw_notes_replace(document, self->index, kept ? &note : NULL), NULL);
  else if (kept)
    pxw_workspace_apply(self->workspace, pxw_notes_add(document, &note), NULL);
  return TRUE;
}

static void choose(PxwNoteLayer *self, guint index, const PxwNote *note)
{
  self->index = index;
  self->start = *note;
  self->start.text = NULL;
}

static void ask(PxwNoteLayer *self, guint index, const PxwNote *note)
{
  choose(self, index, note);
  pxw_prompt_show(self->canvas,
                  &(PxwPrompt){.area = bounds_of(self, note),
                               .label = note->kind == PXW_NOTE_FRAME ? _("Frame title") : _("Note"),
                               .text = note->text,
                               .can_delete = index != NONE,
                               .answered = on_answer,
                               .owner = self});
}

void pxw_note_layer_edit(PxwNoteLayer *self, guint index)
{
  if (index >= self->notes->len)
    return;
  pxw_workspace_select_note(self->workspace, index);
  ask(self, index, note_at(self, index));
}

gboolean pxw_note_layer_bound_selection(PxwNoteLayer *self, graphene_rect_t *bounds)
{
  const GArray *selected = pxw_workspace_get_selected_notes(self->workspace);
  gboolean found =
      pxw_canvas_bound_nodes(self->canvas, pxw_workspace_get_selection(self->workspace), bounds);
  for (guint i = 0; i < selected->len; i++, found = TRUE) {
    graphene_rect_t note = bounds_of(self, note_at(self, g_array_index(selected, guint, i)));
    graphene_rect_union(found ? bounds : &note, &note, bounds);
  }
  return found;
}

static gboolean fit_frame(PxwNoteLayer *self, PxwNote *frame, const char *const *nodes)
{
  graphene_rect_t area;
  if (!pxw_canvas_bound_nodes(self->canvas, nodes, &area))
    return FALSE;
  graphene_rect_inset(&area, -FRAME_MARGIN, -FRAME_MARGIN);
  area.origin.y -= PXW_FRAME_TITLE_HEIGHT;
  area.size.height += PXW_FRAME_TITLE_HEIGHT;
  place(frame, area);
  return TRUE;
}

void pxw_note_layer_add(PxwNoteLayer *self, PxwNoteKind kind)
{
  char no_text[] = "";
  PxwNote note = {kind, .text = no_text};
  graphene_rect_t area = {pxw_canvas_get_pointer(self->canvas),
                          {NEW_WIDTH, kind == PXW_NOTE_FRAME ? NEW_FRAME_HEIGHT : NEW_NOTE_HEIGHT}};

  if (kind != PXW_NOTE_FRAME ||
      !fit_frame(self, &note, pxw_workspace_get_selection(self->workspace)))
    place(&note, pxw_canvas_find_room_below(self->canvas, area));
  ask(self, NONE, &note);
}

static GStrv list_framed(PxwNoteLayer *self, const PxwNote *note)
{
  return note->kind == PXW_NOTE_FRAME
             ? pxw_canvas_list_nodes_in(self->canvas, bounds_of(self, note))
             : g_new0(char *, 1);
}

void pxw_note_layer_tidy(PxwNoteLayer *self)
{
  g_autoptr(GPtrArray) framed = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  for (guint i = 0; i < self->notes->len; i++)
    g_ptr_array_add(framed, list_framed(self, note_at(self, i)));

  PxwDocument *document = pxw_canvas_tidy(self->canvas);
  for (guint i = 0; i < framed->len; i++) {
    PxwNote note = *note_at(self, i);
    if (note.kind == PXW_NOTE_TEXT)
      place(&note, pxw_canvas_find_room_below(self->canvas, bounds_of(self, &note)));
    else
      fit_frame(self, &note, framed->pdata[i]);
    g_autoptr(PxwDocument) before = document;
    document = pxw_notes_replace(before, i, &note);
  }
  pxw_workspace_apply(self->workspace, document, NULL);
}

/* A frame is held by its title or its corner, so that its inside still serves the nodes. */
static guint pick(PxwNoteLayer *self, double x, double y, gboolean *on_grip)
{
  GtkWidget *canvas = GTK_WIDGET(self->canvas);
  graphene_point_t at = pxw_canvas_to_graph(self->canvas, (graphene_point_t){x, y});

  if (gtk_widget_pick(canvas, x, y, GTK_PICK_DEFAULT) != canvas)
    return NONE;
  for (guint i = self->notes->len; i-- > 0;) {
    const PxwNote *note = note_at(self, i);
    graphene_rect_t bounds = bounds_of(self, note);
    if (!graphene_rect_contains_point(&bounds, &at))
      continue;
    *on_grip = at.x > note->x + bounds.size.width - PXW_NOTE_GRIP_SIDE &&
               at.y > note->y + bounds.size.height - PXW_NOTE_GRIP_SIDE;
    if (*on_grip || note->kind == PXW_NOTE_TEXT || at.y < note->y + PXW_FRAME_TITLE_HEIGHT)
      return i;
  }
  return NONE;
}

static void take_hold(PxwNoteLayer *self, guint index)
{
  choose(self, index, note_at(self, index));
  place(&self->start, bounds_of(self, note_at(self, index)));
  g_strfreev(self->carried);
  self->carried = list_framed(self, note_at(self, index));
}

static void on_drag_begin(PxwNoteLayer *self, double x, double y, GtkGesture *gesture)
{
  GdkEvent *event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(gesture));
  gboolean ours =
      pxw_canvas_has_press(self->canvas, gesture) &&
      gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture)) != GDK_BUTTON_MIDDLE;
  guint index = ours ? pick(self, x, y, &self->resizing) : NONE;

  gtk_gesture_set_state(gesture,
                        index == NONE ? GTK_EVENT_SEQUENCE_DENIED : GTK_EVENT_SEQUENCE_CLAIMED);
  if (index == NONE)
    return;
  gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
  if (gdk_event_get_modifier_state(event) & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) {
    pxw_workspace_toggle_note(self->workspace, index);
    return;
  }
  pxw_workspace_select_note(self->workspace, index);
  take_hold(self, index);
  self->dragging = TRUE;
  self->moved = FALSE;
}

static void move_with_nodes(PxwNoteLayer *self, PxwNote *note, double x, double y)
{
  for (char **name = self->carried; *name; name++) {
    PxwNodeView *view = pxw_canvas_find_view(self->canvas, *name);
    graphene_point_t at = pxw_node_view_get_position(view);
    pxw_node_view_set_position(view, (graphene_point_t){at.x + x - note->x, at.y + y - note->y});
  }
  note->x = x;
  note->y = y;
}

/* From where it was when it was taken hold of. */
static void displace(PxwNoteLayer *self, double dx, double dy)
{
  PxwNote *note = note_at(self, self->index);
  if (self->resizing) {
    note->width = self->start.width + dx;
    note->height = self->start.height + dy;
    place(note, bounds_of(self, note));
  } else {
    move_with_nodes(self, note, self->start.x + dx, self->start.y + dy);
  }
  gtk_widget_queue_allocate(GTK_WIDGET(self->canvas));
  gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
}

static void commit(PxwNoteLayer *self, const char *merge_key)
{
  g_autoptr(PxwDocument) moved =
      pxw_canvas_pin_nodes(self->canvas, (const char *const *)self->carried);
  pxw_workspace_apply(self->workspace,
                      pxw_notes_replace(moved, self->index, note_at(self, self->index)), merge_key);
}

static void on_drag_update(PxwNoteLayer *self, double dx, double dy)
{
  double zoom = pxw_canvas_get_zoom(self->canvas);
  self->moved |= hypot(dx, dy) > PXW_CANVAS_CLICK_SLOP;
  if (self->dragging && self->moved)
    displace(self, round(dx / zoom), round(dy / zoom));
}

static void on_drag_end(PxwNoteLayer *self)
{
  if (!self->dragging)
    return;
  self->dragging = FALSE;
  if (self->moved)
    commit(self, NULL);
  else
    pxw_note_layer_edit(self, self->index);
}

void pxw_note_layer_abandon_drag(PxwNoteLayer *self)
{
  if (!self->dragging)
    return;
  displace(self, 0, 0);
  on_changed(self); /* as its written size may be less than the one that it was held by */
}

void pxw_note_layer_nudge(PxwNoteLayer *self, guint index, gboolean resizing, double dx, double dy)
{
  g_autofree char *merge_key = g_strdup_printf("nudge note %u", index);
  take_hold(self, index);
  self->resizing = resizing;
  displace(self, dx, dy);
  commit(self, merge_key);
  pxw_canvas_reveal(self->canvas, bounds_of(self, note_at(self, index)));
}

static void pxw_note_layer_finalize(GObject *object)
{
  PxwNoteLayer *self = PXW_NOTE_LAYER(object);
  g_array_unref(self->notes);
  g_ptr_array_unref(self->handles);
  g_strfreev(self->carried);
  g_object_unref(self->workspace);
  G_OBJECT_CLASS(pxw_note_layer_parent_class)->finalize(object);
}

static void pxw_note_layer_class_init(PxwNoteLayerClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = pxw_note_layer_finalize;
}

static void pxw_note_layer_init(PxwNoteLayer *self)
{
}

PxwNoteLayer *pxw_note_layer_attach(PxwCanvas *canvas, PxwWorkspace *workspace)
{
  PxwNoteLayer *self = g_object_new(PXW_TYPE_NOTE_LAYER, NULL);
  self->canvas = canvas;
  self->workspace = g_object_ref(workspace);
  g_object_set_data_full(G_OBJECT(canvas), "note-layer", self, g_object_unref);
  pxw_note_layer_add_keys(self);
  on_changed(self);
  pxw_observe(workspace, "changed", on_changed, self);
  pxw_observe(canvas, "draw-under", on_draw, self);

  GtkGesture *drag = gtk_gesture_drag_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
  gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(drag), GTK_PHASE_CAPTURE);
  pxw_observe(drag, "drag-begin", on_drag_begin, self);
  pxw_observe(drag, "drag-update", on_drag_update, self);
  pxw_observe(drag, "drag-end", on_drag_end, self);
  pxw_observe(drag, "cancel", pxw_note_layer_abandon_drag, self);
  gtk_widget_add_controller(GTK_WIDGET(canvas), GTK_EVENT_CONTROLLER(drag));
  return self;
}
