/* Chooses what an input reads: a file, a camera, a test pattern, or whatever is typed. */
#include "inspector/field.h"

#include <glib/gi18n.h>

#include "media/camera.h"
#include "model/commands.h"
#include "widgets.h"

static const struct {
  const char *label, *source;
} patterns[] = {
    {N_("Color Bars"), "test:smpte"},    {N_("Moving Ball"), "test:ball"},
    {N_("Color Field"), "test:colors"},  {N_("Pinwheel"), "test:pinwheel"},
    {N_("Rings"), "test:circular"},      {N_("Gradient"), "test:gradient"},
    {N_("Checkers"), "test:checkers-8"}, {N_("Noise"), "test:snow"},
};

static void append_item(GMenu *menu, const char *label, const char *action, const char *target)
{
  g_autoptr(GString) literal = g_string_new(label);
  g_string_replace(literal, "_", "__", 0); /* or it would mark a mnemonic */
  g_autoptr(GMenuItem) item = g_menu_item_new(literal->str, NULL);
  g_menu_item_set_action_and_target(item, action, "s", target);
  g_menu_append_item(menu, item);
}

static void append_notice(GMenu *menu, const char *text)
{
  g_menu_append(menu, text, "source.unavailable"); /* there is no such action, so it is dimmed */
}

static void list_cameras_in_thread(GTask *task, gpointer menu, gpointer data,
                                   GCancellable *cancellable)
{
  g_task_return_pointer(task, pxw_camera_list(), (GDestroyNotify)g_strfreev);
}

static void on_cameras_listed(GObject *object, GAsyncResult *result, gpointer data)
{
  g_auto(GStrv) names = g_task_propagate_pointer(G_TASK(result), NULL);
  GMenu *menu = G_MENU(object);

  g_menu_remove_all(menu);
  for (char **name = names; *name; name++) {
    g_autofree char *source = g_strconcat("camera:", *name, NULL);
    append_item(menu, *name, "source.pick", source);
  }
  if (!*names)
    append_notice(menu, _("No camera found"));
}

/* Cameras come and go, so they are listed each time that the menu opens. */
static void on_menu_opening(GtkMenuButton *button, gpointer cameras)
{
  g_autoptr(GTask) task = g_task_new(cameras, NULL, on_cameras_listed, NULL);
  g_task_run_in_thread(task, list_cameras_in_thread);
}

static GtkWidget *new_menu_button(PxwField *field)
{
  g_autoptr(GMenu) menu = g_menu_new();
  g_autoptr(GMenu) cameras = g_menu_new();
  g_autoptr(GMenu) tests = g_menu_new();

  append_item(menu, _("Picture or Video…"), "win.choose-source", field->node);
  append_notice(cameras, _("Looking for cameras…"));
  g_menu_append_section(menu, _("Cameras"), G_MENU_MODEL(cameras));
  for (guint i = 0; i < G_N_ELEMENTS(patterns); i++)
    append_item(tests, _(patterns[i].label), "source.pick", patterns[i].source);
  g_menu_append_section(menu, _("Test Patterns"), G_MENU_MODEL(tests));

  GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "menu-model", menu, "tooltip-text",
                                   _("Choose a Source"), NULL);
  pxw_widget_set_label(button, _("Choose a Source"));
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), on_menu_opening,
                                        g_object_ref(cameras), g_object_unref);
  return button;
}

static gboolean commit(PxwField *field, const char *source)
{
  pxw_command_set_source(field->workspace, field->node, source);
  return TRUE;
}

static void on_picked(GSimpleAction *action, GVariant *source, gpointer field)
{
  commit(field, g_variant_get_string(source, NULL));
}

static void build(PxwField *field)
{
  static const GActionEntry entries[] = {{"pick", on_picked, "s"}};
  g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), field);

  GtkWidget *entry = pxw_field_entry_new(field, field->param.name, commit);
  g_object_set(entry, "hexpand", TRUE, "placeholder-text", _("Test pattern"), NULL);
  field->wide = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_widget_add_css_class(field->wide, "linked");
  gtk_widget_insert_action_group(field->wide, "source", G_ACTION_GROUP(actions));
  gtk_box_append(GTK_BOX(field->wide), entry);
  gtk_box_append(GTK_BOX(field->wide), new_menu_button(field));
}

static void show(PxwField *field, const PxwExpr *value)
{
  pxw_field_entry_show(gtk_widget_get_first_child(field->wide), value->text);
}

const PxwValueEditor pxw_source_editor = {pxw_value_is_string, build, show};
