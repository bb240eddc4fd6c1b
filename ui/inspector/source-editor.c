/* Chooses what an input reads: a file, a camera, a test pattern, or whatever is typed. */
#include "inspector/field.h"

#include <glib/gi18n.h>

#include "media/camera.h"
#include "model/commands.h"
#include "widgets.h"

#define CAMERA_LIST_KEY "pxw-camera-list"

static const struct {
  const char *label, *source;
} patterns[] = {
    {N_("Color Bars"), "test:smpte"},    {N_("Moving Ball"), "test:ball"},
    {N_("Color Field"), "test:colors"},  {N_("Pinwheel"), "test:pinwheel"},
    {N_("Rings"), "test:circular"},      {N_("Gradient"), "test:gradient"},
    {N_("Checkers"), "test:checkers-8"}, {N_("Noise"), "test:snow"},
};

static void append_notice(GMenu *menu, const char *text)
{
  g_menu_append(menu, text, "source.unavailable"); /* there is no such action, so it is dimmed */
}

/* Cameras come and go, so they are listed again and again for as long as the menu is open. */
typedef struct {
  GMenu *menu;
  GStrv names; /* those in the menu; NULL at first */
  guint timer;
  gboolean listing;
} CameraList;

static void free_camera_list(gpointer data)
{
  CameraList *list = data;
  g_clear_handle_id(&list->timer, g_source_remove);
  g_object_unref(list->menu);
  g_strfreev(list->names);
  g_free(list);
}

static CameraList *get_camera_list(gpointer button)
{
  return g_object_get_data(button, CAMERA_LIST_KEY);
}

static void list_cameras_in_thread(GTask *task, gpointer object, gpointer data,
                                   GCancellable *cancellable)
{
  g_task_return_pointer(task, pxw_camera_list(), (GDestroyNotify)g_strfreev);
}

static void on_cameras_listed(GObject *object, GAsyncResult *result, gpointer data)
{
  g_autoptr(GtkWidget) button = data;
  g_auto(GStrv) names = g_task_propagate_pointer(G_TASK(result), NULL);
  CameraList *list = get_camera_list(button);
  list->listing = FALSE;
  if (list->names && g_strv_equal((const char *const *)names, (const char *const *)list->names))
    return;

  g_menu_remove_all(list->menu);
  for (char **name = names; *name; name++) {
    g_autofree char *source = g_strconcat("camera:", *name, NULL);
    pxw_menu_append_literal(list->menu, *name, "source.pick", source);
  }
  if (!*names)
    append_notice(list->menu, _("No camera found"));
  g_strfreev(list->names);
  list->names = g_steal_pointer(&names);
}

static void list_cameras(GtkMenuButton *button)
{
  CameraList *list = get_camera_list(button);
  if (list->listing)
    return;
  list->listing = TRUE;
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_cameras_listed, g_object_ref(button));
  g_task_run_in_thread(task, list_cameras_in_thread);
}

static gboolean on_timer(gpointer button)
{
  GtkWidget *popover = GTK_WIDGET(gtk_menu_button_get_popover(button));
  if (popover && gtk_widget_get_visible(popover)) {
    list_cameras(button);
    return G_SOURCE_CONTINUE;
  }
  get_camera_list(button)->timer = 0;
  return G_SOURCE_REMOVE;
}

static void on_menu_opening(GtkMenuButton *button, gpointer data)
{
  CameraList *list = get_camera_list(button);
  list_cameras(button);
  if (!list->timer)
    list->timer = g_timeout_add_seconds(1, on_timer, button);
}

static GtkWidget *new_menu_button(PxwField *field)
{
  g_autoptr(GMenu) menu = g_menu_new();
  g_autoptr(GMenu) cameras = g_menu_new();
  g_autoptr(GMenu) tests = g_menu_new();

  pxw_menu_append_literal(menu, _("Picture or Video…"), "win.choose-source", field->node);
  append_notice(cameras, _("Looking for cameras…"));
  g_menu_append_section(menu, _("Cameras"), G_MENU_MODEL(cameras));
  for (guint i = 0; i < G_N_ELEMENTS(patterns); i++)
    pxw_menu_append_literal(tests, _(patterns[i].label), "source.pick", patterns[i].source);
  g_menu_append_section(menu, _("Test Patterns"), G_MENU_MODEL(tests));

  GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "menu-model", menu, "tooltip-text",
                                   _("Choose a Source"), NULL);
  pxw_widget_set_label(button, _("Choose a Source"));
  CameraList *list = g_new0(CameraList, 1);
  list->menu = g_steal_pointer(&cameras);
  g_object_set_data_full(G_OBJECT(button), CAMERA_LIST_KEY, list, free_camera_list);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), on_menu_opening, NULL, NULL);
  return button;
}

static gboolean commit(PxwField *field, GtkWidget *entry, const char *source)
{
  pxw_command_set_source(field->workspace, field->node, source);
  return TRUE;
}

static void on_picked(GSimpleAction *action, GVariant *source, gpointer field)
{
  commit(field, NULL, g_variant_get_string(source, NULL));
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
