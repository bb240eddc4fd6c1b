/* What takes the editor's graph to and from the disk: drafts, permits, reloading and orders. */
#include <glib/gstdio.h>

#include "config.h"
#include "model/autosave.h"
#include "model/clipboard.h"
#include "model/commands.h"
#include "model/draft.h"
#include "model/follower.h"
#include "model/permits.h"
#include "model/render-order.h"
#include "model/state.h"
#include "workspace-tools.h"

#define PLAIN "pixweld 1\na = input()\nb = gain(a)\nout = output(b)\n"
#define EDITED "pixweld 1\na = input()\nb = gain(a, amount=2)\nout = output(b)\n"
#define FOREIGN PLAIN "# from elsewhere\n"

static char *write_file(const char *name, const char *text)
{
  char *path = g_build_filename(g_get_home_dir(), name, NULL);
  g_assert_true(pxw_state_write(path, text, NULL));
  return path;
}

static PxwWorkspace *open_file(const char *path)
{
  g_autoptr(PxwDocument) document = pxw_document_load(path, NULL);
  PxwWorkspace *workspace = pxw_workspace_new();
  pxw_workspace_replace(workspace, document, NULL);
  pxw_permits_recall(workspace);
  return workspace;
}

static guint count_abandoned(void)
{
  g_autoptr(GPtrArray) drafts = pxw_draft_list_abandoned();
  return drafts->len;
}

static guint count_untrusted_in(const char *path)
{
  g_autoptr(PxwWorkspace) workspace = open_file(path);
  return count_untrusted(workspace);
}

static void test_only_abandoned_drafts_are_recovered(void)
{
  g_autofree char *path = write_file("g \xff.weld", PLAIN);
  g_autofree char *damaged = pxw_state_get_path("drafts", "damaged.draft");
  g_autofree char *damaged_lock = pxw_state_get_path("drafts", "damaged.lock");
  g_assert_true(pxw_state_write(damaged, "[Draft]\nTit", NULL));
  g_assert_true(pxw_state_write(damaged_lock, "", NULL));
  char id[] = "one", title[] = "g", text[] = " \t" EDITED "# \\n;ü\r\n";
  PxwDraft draft = {id, path, title, text, (char *[]){NULL}};
  PxwLock *lock = NULL;
  g_assert_true(pxw_draft_write(&draft, &lock, NULL));

  g_autoptr(PxwWorkspace) workspace = pxw_workspace_new();
  g_autoptr(PxwAutosave) autosave = pxw_autosave_new(workspace);
  g_assert_cmpuint(count_abandoned(), ==, 0);
  g_assert_false(pxw_autosave_recover(autosave, id));
  pxw_draft_discard(id);
  pxw_lock_free(lock);
  g_assert_cmpuint(count_abandoned(), ==, 1);

  g_assert_true(pxw_autosave_recover(autosave, id));
  g_assert_cmpuint(count_abandoned(), ==, 0);
  g_assert_cmpstr(text_of(workspace), ==, text);
  g_assert_true(pxw_workspace_is_modified(workspace));
  pxw_workspace_undo(workspace);
  g_assert_cmpstr(text_of(workspace), ==, PLAIN);
  g_clear_pointer(&autosave, pxw_autosave_free);
  g_assert_null(pxw_draft_read(id));
}

static void test_drafts_keep_other_encodings(void)
{
  char id[] = "one", title[] = "g", text[] = PLAIN "# caf\xe9\n";
  g_autoptr(PxwLock) lock = NULL;
  g_assert_true(pxw_draft_write(&(PxwDraft){id, NULL, title, text, (char *[]){NULL}}, &lock, NULL));
  g_autoptr(PxwDraft) draft = pxw_draft_read(id);
  g_assert_nonnull(draft);
  g_assert_cmpstr(draft->text, ==, text);
}

static void test_permits_lapse_with_what_they_allow(void)
{
  const char *text = "pixweld 1\na = input(\"gst:videotestsrc\")\nb = mine(a)\n"
                     "c = code(b, \"Pixel f(Pixel p) { return p; }\")\n";
  g_free(write_file("nodes/mine.cl", "Pixel mine(Pixel p) { return p; }"));
  g_autofree char *path = write_file("g.weld", text);
  g_autofree char *copy = write_file("copy.weld", text);
  g_autoptr(PxwWorkspace) workspace = open_file(path);
  g_assert_true(pxw_permits_remember(workspace, NULL));
  g_assert_cmpuint(count_untrusted_in(path), ==, 3);

  g_autoptr(GPtrArray) items = pxw_workspace_list_untrusted(workspace);
  pxw_workspace_allow(workspace, items);
  g_assert_true(pxw_permits_remember(workspace, NULL));
  g_assert_cmpuint(count_untrusted_in(path), ==, 0);
  g_assert_cmpuint(count_untrusted_in(copy), ==, 3);

  g_autoptr(GString) changed = g_string_new(text);
  g_string_replace(changed, "videotestsrc", "videotestsrc pattern=ball", 0);
  g_free(write_file("g.weld", changed->str));
  g_assert_cmpuint(count_untrusted_in(path), ==, 1);
  g_string_replace(changed, "Pixel f", "Pixel g", 0);
  g_free(write_file("g.weld", changed->str));
  g_assert_cmpuint(count_untrusted_in(path), ==, 2);
  g_free(write_file("nodes/mine.cl", "Pixel mine(Pixel q) { return q; }"));
  g_assert_cmpuint(count_untrusted_in(path), ==, 3);
}

static void count_change(gpointer count, PxwFileChange change)
{
  (*(int *)count)++;
}

static void test_following_loses_no_version(void)
{
  g_autofree char *path = write_file("g.weld", PLAIN);
  g_autoptr(PxwWorkspace) workspace = open_file(path);
  int changes = 0;
  g_autoptr(PxwFollower) follower = pxw_follower_new(workspace, count_change, &changes);

  pxw_command_set_value(workspace, "b", "amount", "2", FALSE);
  g_free(write_file("g.weld", FOREIGN));
  g_assert_cmpint(pxw_follower_check(follower), ==, PXW_FILE_CONFLICT);
  g_assert_cmpint(pxw_follower_check(follower), ==, PXW_FILE_UNCHANGED);
  g_assert_cmpstr(text_of(workspace), ==, EDITED);
  pxw_follower_reload(follower);
  g_assert_cmpstr(text_of(workspace), ==, FOREIGN);
  g_assert_false(pxw_workspace_is_modified(workspace));
  pxw_workspace_undo(workspace);
  g_assert_cmpstr(text_of(workspace), ==, EDITED);

  g_assert_true(pxw_workspace_save(workspace, path, NULL));
  g_assert_cmpint(pxw_follower_check(follower), ==, PXW_FILE_UNCHANGED);
  g_free(write_file("g.weld", PLAIN "c = input(\"camera\")\n"));
  g_assert_cmpint(pxw_follower_check(follower), ==, PXW_FILE_RELOADED);
  g_assert_false(pxw_workspace_is_trusted(workspace));

  g_remove(path);
  g_assert_cmpint(pxw_follower_check(follower), ==, PXW_FILE_LOST);
  g_assert_true(pxw_workspace_is_modified(workspace));

  g_free(write_file("g.weld", "pixweld 2\n"));
  g_assert_cmpint(pxw_follower_check(follower), ==, PXW_FILE_REFUSED);
  g_assert_nonnull(strstr(pxw_follower_get_error(follower)->message, "later version"));
  g_assert_cmpint(pxw_follower_check(follower), ==, PXW_FILE_UNCHANGED);
  g_assert_cmpstr(text_of(workspace), ==, PLAIN "c = input(\"camera\")\n");
  g_assert_cmpint(changes, ==, 5);
}

static void check_command(const char *text, const PxwRenderOrder *order, const char *expected)
{
  g_autoptr(PxwDocument) document = pxw_document_parse(text, NULL);
  g_autoptr(PxwGraph) graph = pxw_graph_new(document);
  g_autofree char *command = pxw_render_order_format_command(order, graph, "/my $g.weld");
  g_assert_cmpstr(command, ==, expected);
}

static void test_commands(void)
{
  check_command(PLAIN,
                &(PxwRenderOrder){"/o.%04d.png", 0, PXW_JOB_NO_END, NULL, PXW_DEFAULT_QUALITY},
                "pixweld run '/my $g.weld' -i test -o /o.%04d.png");
  check_command("pixweld 1\na = input(\"camera\")\nx = output(a)\ny = output(a, \"kept.png\")\n",
                &(PxwRenderOrder){"/it's.mp4", 5, 9, "h265", 0, "Big GPU"},
                "pixweld run '/my $g.weld' -o 'x=/it'\\''s.mp4' -o y=null --frames 5:9 "
                "--codec h265 --quality 0 --device 'Big GPU' --trust");
}

#define CODE(name) name " = code(a, \"Pixel " name "(Pixel p) { return p; }\")\n"

static PxwWorkspace *open_code_at(const char *path)
{
  PxwWorkspace *workspace = open_text(PLAIN CODE("first"), path);
  pxw_permits_recall(workspace);
  return workspace;
}

static void test_code_pasted_into_an_example_needs_trust(void)
{
  g_autoptr(PxwWorkspace) example = open_code_at(PXW_DATADIR "/examples/a.weld");
  g_assert_true(pxw_workspace_is_trusted(example));
  g_assert_true(pxw_clipboard_paste(example, CODE("second"), 0, 0));
  g_assert_false(pxw_workspace_is_trusted(example));

  g_autoptr(PxwWorkspace) beside = open_code_at(PXW_DATADIR "/examples-2/a.weld");
  g_autoptr(PxwWorkspace) above = open_code_at(PXW_DATADIR "/examples/../a.weld");
  g_assert_false(pxw_workspace_is_trusted(beside));
  g_assert_false(pxw_workspace_is_trusted(above));
}

static void open_it(PxwWorkspace *workspace, const char *path, const char *lines)
{
  g_autofree char *text = g_strconcat(PLAIN, lines, NULL);
  g_autoptr(PxwDocument) document = pxw_document_parse(text, path);
  pxw_workspace_replace(workspace, document, NULL);
  pxw_permits_recall(workspace);
}

static void paste_it(PxwWorkspace *workspace, const char *path, const char *lines)
{
  g_assert_true(pxw_clipboard_paste(workspace, lines, 0, 0));
}

static void reload_it(PxwWorkspace *workspace, const char *path, const char *lines)
{
  int changes = 0;
  g_autoptr(PxwFollower) follower = pxw_follower_new(workspace, count_change, &changes);
  g_autofree char *text = g_strconcat(PLAIN, lines, NULL);
  g_assert_true(pxw_state_write(path, text, NULL));
  g_assert_cmpint(pxw_follower_check(follower), ==, PXW_FILE_RELOADED);
}

static void recover_it(PxwWorkspace *workspace, const char *path, const char *lines)
{
  char id[] = "left", title[] = "g";
  g_autofree char *text = g_strconcat(PLAIN, lines, NULL), *own_path = g_strdup(path);
  PxwLock *lock = NULL;
  g_assert_true(
      pxw_draft_write(&(PxwDraft){id, own_path, title, text, (char *[]){NULL}}, &lock, NULL));
  pxw_lock_free(lock);
  g_autoptr(PxwAutosave) autosave = pxw_autosave_new(workspace);
  g_assert_true(pxw_autosave_recover(autosave, id));
}

static void enter_it(PxwWorkspace *workspace, const char *path, const char *lines)
{
  g_autofree char *group =
      g_strconcat("group outer(a) {\n", lines, "return x\n}\ncall = outer(a)\n", NULL);
  open_it(workspace, path, group);
  pxw_workspace_enter(workspace, "outer", "call");
}

static void test_no_route_gives_trust(void)
{
  static void (*const routes[])(PxwWorkspace *, const char *, const char *) = {
      open_it, paste_it, reload_it, recover_it, enter_it};
  static const char *const requests[] = {
      "x = code(a, \"Pixel f(Pixel p) { return p; }\")\n",
      "x = beside(a)\n",
      "x = repeat(a, node=\"beside\", times=2)\n",
      "x = input(\"gst:videotestsrc\")\n",
      "x = input(\"\\x67st:videotestsrc\")\n",
      "x = input(\"camera:none\")\n",
      "x = input(\"http://127.0.0.1/a.mp4\")\n",
  };
  g_free(write_file("nodes/beside.cl", "Pixel beside(Pixel p) { return p; }"));
  for (gsize route = 0; route < G_N_ELEMENTS(routes); route++) {
    for (gsize i = 0; i < G_N_ELEMENTS(requests); i++) {
      g_autofree char *path = write_file("g.weld", PLAIN);
      g_autoptr(PxwWorkspace) workspace = open_file(path);
      g_assert_true(pxw_workspace_is_trusted(workspace));
      routes[route](workspace, path, requests[i]);
      g_autoptr(GPtrArray) asked = pxw_workspace_list_untrusted(workspace);
      if (asked->len != 1)
        g_test_fail_printf("route %zu asks %u times for %s", route, asked->len, requests[i]);
      pxw_workspace_allow(workspace, asked);
      g_assert_true(pxw_workspace_is_trusted(workspace));
    }
  }
}

/* In the file this is a fault, but the entered group has the argument's value written out. */
static void test_code_in_a_groups_argument_needs_trust(void)
{
  g_autoptr(PxwWorkspace) workspace = pxw_workspace_new();
  open_it(workspace, NULL,
          "group g(i, text=\"Pixel f(Pixel p) { return p; }\") {\n"
          "x = code(i, source=text)\nreturn x\n}\ncall = g(a)\n");
  pxw_workspace_enter(workspace, "g", "call");
  g_assert_false(pxw_workspace_is_trusted(workspace));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/keeping/abandoned-drafts", test_only_abandoned_drafts_are_recovered);
  g_test_add_func("/keeping/drafts-keep-other-encodings", test_drafts_keep_other_encodings);
  g_test_add_func("/keeping/permits", test_permits_lapse_with_what_they_allow);
  g_test_add_func("/keeping/examples", test_code_pasted_into_an_example_needs_trust);
  g_test_add_func("/keeping/routes", test_no_route_gives_trust);
  g_test_add_func("/keeping/code-in-argument", test_code_in_a_groups_argument_needs_trust);
  g_test_add_func("/keeping/following", test_following_loses_no_version);
  g_test_add_func("/keeping/commands", test_commands);
  return g_test_run();
}
