/* What is selected in the shown graph. */
#include "model/workspace-private.h"

#include "graph/notes.h"
#include "model/outline.h"

static void announce(PxwWorkspace *self)
{
  g_signal_emit_by_name(self, "selection-changed");
}

static void add(PxwWorkspace *self, const char *name)
{
  if (pxw_workspace_is_selected(self, name))
    return;
  char *copy = g_strdup(name);
  g_ptr_array_add(self->selection, copy);
  g_hash_table_add(self->selected, copy);
}

static void remove_at(PxwWorkspace *self, guint index)
{
  g_hash_table_remove(self->selected, self->selection->pdata[index]);
  g_ptr_array_remove_index(self->selection, index);
}

static void clear(PxwWorkspace *self)
{
  g_hash_table_remove_all(self->selected);
  g_ptr_array_set_size(self->selection, 0);
  g_array_set_size(self->selected_notes, 0);
}

static guint count_selected(PxwWorkspace *self)
{
  return self->selection->len + self->selected_notes->len;
}

gboolean pxw_workspace_prune_selection(PxwWorkspace *self)
{
  guint n_selected = count_selected(self);
  for (guint i = self->selection->len; i-- > 0;)
    if (!pxw_outline_find(self->shown, self->selection->pdata[i]))
      remove_at(self, i);

  /* Notes have no names, and their indices hold only until one comes or goes. */
  g_autoptr(GArray) notes = pxw_notes_list(pxw_workspace_get_document(self));
  if (notes->len != self->n_notes)
    g_array_set_size(self->selected_notes, 0);
  self->n_notes = notes->len;
  return count_selected(self) != n_selected;
}

gboolean pxw_workspace_has_selection(PxwWorkspace *self)
{
  return count_selected(self) > 0;
}

const char *const *pxw_workspace_get_selection(PxwWorkspace *self)
{
  return (const char *const *)self->selection->pdata;
}

const char *pxw_workspace_get_current(PxwWorkspace *self)
{
  return self->selection->len > 0 ? self->selection->pdata[self->selection->len - 1] : NULL;
}

gboolean pxw_workspace_is_selected(PxwWorkspace *self, const char *name)
{
  return g_hash_table_contains(self->selected, name);
}

void pxw_workspace_select(PxwWorkspace *self, const char *name)
{
  g_autofree char *copy = g_strdup(name); /* `name` may belong to the selection */
  clear(self);
  if (copy)
    add(self, copy);
  announce(self);
}

void pxw_workspace_toggle_selected(PxwWorkspace *self, const char *name)
{
  guint index;
  if (g_ptr_array_find_with_equal_func(self->selection, name, g_str_equal, &index))
    remove_at(self, index);
  else
    add(self, name);
  announce(self);
}

void pxw_workspace_select_names(PxwWorkspace *self, const char *const *names)
{
  g_auto(GStrv) copies = g_strdupv((char **)names);
  clear(self);
  for (char **name = copies; name && *name; name++)
    if (pxw_outline_find(self->shown, *name))
      add(self, *name);
  announce(self);
}

void pxw_workspace_select_all(PxwWorkspace *self)
{
  g_autoptr(GPtrArray) statements = pxw_outline_list(self->shown);
  clear(self);
  for (guint i = 0; i < statements->len; i++)
    add(self, ((const PxwStatement *)statements->pdata[i])->name);
  for (guint i = 0; i < self->n_notes; i++)
    g_array_append_val(self->selected_notes, i);
  announce(self);
}

const GArray *pxw_workspace_get_selected_notes(PxwWorkspace *self)
{
  return self->selected_notes;
}

gboolean pxw_workspace_is_note_selected(PxwWorkspace *self, guint index)
{
  return pxw_notes_find_index(self->selected_notes, index) >= 0;
}

void pxw_workspace_select_note(PxwWorkspace *self, guint index)
{
  clear(self);
  pxw_workspace_toggle_note(self, index);
}

void pxw_workspace_toggle_note(PxwWorkspace *self, guint index)
{
  int place = pxw_notes_find_index(self->selected_notes, index);
  if (place >= 0)
    g_array_remove_index(self->selected_notes, place);
  else if (index < self->n_notes)
    g_array_append_val(self->selected_notes, index);
  announce(self);
}
