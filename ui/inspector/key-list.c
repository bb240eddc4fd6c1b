#include "inspector/key-list.h"

#include <glib/gi18n.h>

#include "model/keyframes.h"
#include "widgets.h"

enum {
  GO,
  TIME,
  VALUE,
  REMOVE
};
#define VALUE_DECIMALS 6

static double get_playhead(const PxwField *field)
{
  return pxw_playback_get_status(field->playback)->position;
}

static void pause_playback(PxwField *field)
{
  const PxwPreviewStatus *status = pxw_playback_get_status(field->playback);
  if (status->playing && !status->recording)
    pxw_playback_toggle(field->playback);
}

static void set_keys(PxwField *field, const GArray *keys, gboolean continuous)
{
  g_autofree char *text = pxw_keyframes_format(keys);
  pxw_field_set(field, text, continuous);
}

void pxw_field_set_key(PxwField *field, double number, gboolean continuous)
{
  g_autoptr(GArray) keys = pxw_keyframes_read(pxw_field_get_value(field));
  if (!keys)
    keys = g_array_new(FALSE, FALSE, sizeof(double));
  pause_playback(field);
  pxw_keyframes_set(keys, get_playhead(field), pxw_round_to(number, VALUE_DECIMALS));
  set_keys(field, keys, continuous);
}

static void on_go(GtkWidget *button, PxwField *field)
{
  g_autoptr(GArray) keys = pxw_keyframes_read(pxw_field_get_value(field));
  pause_playback(field);
  pxw_playback_seek(field->playback, pxw_number_at(keys, (gsize)2 * pxw_field_get_index(button)));
}

static void on_remove(GtkWidget *button, PxwField *field)
{
  g_autoptr(GArray) keys = pxw_keyframes_read(pxw_field_get_value(field));
  g_autofree char *text = pxw_keyframes_format_without(keys, pxw_field_get_index(button));
  pxw_field_set(field, text, FALSE);
}

static gboolean commit(PxwField *field, GtkWidget *entry, const char *text)
{
  g_autoptr(GArray) keys = pxw_keyframes_read(pxw_field_get_value(field));
  guint index = pxw_field_get_index(entry);
  if (!keys || index >= keys->len ||
      !pxw_field_read_number(field, text, &pxw_number_at(keys, index)))
    return FALSE;
  pxw_number_list_sort_pairs(keys);
  set_keys(field, keys, FALSE);
  return TRUE;
}

static void add_line(GtkGrid *grid, PxwField *field, guint key)
{
  const char *name = field->param.name;
  g_autofree char *go = g_strdup_printf(_("Go to key %u of %s"), key + 1, name);
  g_autofree char *time = g_strdup_printf(_("Time of key %u of %s"), key + 1, name);
  g_autofree char *value = g_strdup_printf(_("Value of key %u of %s"), key + 1, name);
  g_autofree char *remove = g_strdup_printf(_("Remove key %u of %s"), key + 1, name);
  GtkWidget *widgets[] = {
      [GO] = pxw_field_button_new(field, "go-next-symbolic", go, on_go),
      [TIME] = pxw_field_cell_new(field, time, commit, 2 * key),
      [VALUE] = pxw_field_cell_new(field, value, commit, 2 * key + 1),
      [REMOVE] = pxw_field_button_new(field, "list-remove-symbolic", remove, on_remove),
  };
  pxw_field_set_index(widgets[GO], key);
  pxw_field_set_index(widgets[REMOVE], key);
  for (int i = GO; i <= REMOVE; i++)
    gtk_grid_attach(grid, widgets[i], i, (int)key + 1, 1, 1);
}

static void on_add(GtkWidget *button, PxwField *field)
{
  gtk_widget_activate_action(button, "param.key", NULL);
}

GtkWidget *pxw_key_list_new(PxwField *field)
{
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 4, NULL);
  g_autofree char *add = g_strdup_printf(_("Add a key to %s at the playhead"), field->param.name);
  gtk_grid_attach(grid, pxw_label_new(_("Seconds"), "hint"), TIME, 0, 1, 1);
  gtk_grid_attach(grid, pxw_label_new(_("Value"), "hint"), VALUE, 0, 1, 1);
  gtk_grid_attach(grid, pxw_field_button_new(field, "list-add-symbolic", add, on_add), REMOVE, 0, 1,
                  1);
  return GTK_WIDGET(grid);
}

void pxw_key_list_show(GtkWidget *list, PxwField *field, const PxwExpr *value)
{
  GtkGrid *grid = GTK_GRID(list);
  g_autoptr(GArray) keys = value ? pxw_keyframes_read(value) : NULL;
  int count = keys ? (int)keys->len / 2 : 0;
  int here = keys ? pxw_keyframes_find(keys, get_playhead(field)) : -1;
  for (int key = 0; key < count; key++) {
    if (!gtk_grid_get_child_at(grid, GO, key + 1))
      add_line(grid, field, key);
    for (int i = TIME; i <= VALUE; i++)
      pxw_field_entry_show_number(gtk_grid_get_child_at(grid, i, key + 1),
                                  pxw_number_at(keys, 2 * key + i - TIME));
    pxw_widget_set_class(gtk_grid_get_child_at(grid, GO, key + 1), "current", key == here);
  }
  while (gtk_grid_get_child_at(grid, GO, count + 1))
    gtk_grid_remove_row(grid, count + 1);
  gtk_widget_set_visible(list, count > 0);
}
