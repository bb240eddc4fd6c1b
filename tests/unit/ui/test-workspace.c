/* The editor's model of the open graph, without a window. */
#include <glib/gstdio.h>

#include "model/commands.h"
#include "model/paths.h"
#include "workspace-tools.h"

static void test_relocate(void)
{
  g_autoptr(PxwDocument) document = pxw_document_parse("pixweld 1\n"
                                                       "param clip = \"media/a.mp4\"\n"
                                                       "a = input(clip)\n"
                                                       "b = input(source=clip)\n"
                                                       "c = input(\"../b.png\")\n"
                                                       "d = input(\"test:ball\")\n"
                                                       "e = input(\"media/camera\")\n"
                                                       "out = output(a, target=\"null\")\n",
                                                       "/films/one/g.weld");
  g_autoptr(PxwDocument) moved = pxw_paths_relocate(document, "/films/one/media/g.weld");
  g_assert_cmpstr(pxw_document_get_text(moved), ==,
                  "pixweld 1\n"
                  "param clip = \"a.mp4\"\n"
                  "a = input(clip)\n"
                  "b = input(source=clip)\n"
                  "c = input(\"/films/b.png\")\n"
                  "d = input(\"test:ball\")\n"
                  "e = input(\"./camera\")\n"
                  "out = output(a, target=\"null\")\n");
}

static void test_relocate_a_shared_name(void)
{
  const char *nodes = "a = input(look)\nb = lut(a, look)\n";
  g_autofree char *text = g_strconcat("pixweld 1\nparam look = \"l.cube\"\n", nodes, NULL);
  g_autofree char *expected = g_strconcat("pixweld 1\nparam look = \"one/l.cube\"\n", nodes, NULL);
  g_autoptr(PxwDocument) document = pxw_document_parse(text, "/films/one/g.weld");
  g_autoptr(PxwDocument) moved = pxw_paths_relocate(document, "/films/g.weld");
  g_assert_cmpstr(pxw_document_get_text(moved), ==, expected);
}

static void test_undo_past_save_as(void)
{
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *old_path = g_build_filename(folder, "old", "g.weld", NULL);
  g_autofree char *new_path = g_build_filename(folder, "g.weld", NULL);
  g_autoptr(PxwWorkspace) workspace = open_text("pixweld 1\na = input(\"1.png\")\n", old_path);
  pxw_command_set_source(workspace, NULL, "2.png");
  pxw_command_set_source(workspace, NULL, "3.png");
  pxw_workspace_undo(workspace);

  g_assert_true(pxw_workspace_save(workspace, new_path, NULL));
  g_assert_false(pxw_workspace_is_modified(workspace));
  g_assert_nonnull(strstr(text_of(workspace), "\"old/2.png\""));
  pxw_workspace_redo(workspace);
  g_assert_nonnull(strstr(text_of(workspace), "\"old/3.png\""));
  pxw_workspace_undo(workspace);
  pxw_workspace_undo(workspace);
  g_assert_nonnull(strstr(text_of(workspace), "\"old/1.png\""));
  g_assert_true(pxw_workspace_is_modified(workspace));

  g_assert_cmpint(g_remove(new_path), ==, 0);
  g_assert_cmpint(g_rmdir(folder), ==, 0);
}

static void test_failed_save_keeps_changes(void)
{
  g_autoptr(PxwWorkspace) workspace = open_text("pixweld 1\na = input()\n", NULL);
  g_autoptr(GError) error = NULL;
  pxw_command_set_source(workspace, NULL, "test:ball");
  g_assert_false(pxw_workspace_save(workspace, "/no/such/folder/g.weld", &error));
  g_assert_nonnull(error);
  g_assert_true(pxw_workspace_is_modified(workspace));
  g_assert_null(pxw_document_get_path(pxw_workspace_get_document(workspace)));
}

static void test_own_choices_need_no_trust(void)
{
  g_autoptr(PxwWorkspace) workspace =
      open_text("pixweld 1\na = input()\nb = input(\"gst:videotestsrc\")\n", NULL);
  g_assert_cmpuint(count_untrusted(workspace), ==, 1);
  pxw_command_set_source(workspace, "a", "camera");
  g_assert_cmpuint(count_untrusted(workspace), ==, 1);
  g_autoptr(GPtrArray) asked = pxw_workspace_list_untrusted(workspace);
  pxw_workspace_allow(workspace, asked);
  g_assert_cmpuint(count_untrusted(workspace), ==, 0);

  g_autoptr(PxwDocument) same = pxw_document_ref(pxw_workspace_get_document(workspace));
  pxw_workspace_replace(workspace, same, NULL);
  g_assert_cmpuint(count_untrusted(workspace), ==, 2);
}

static void test_only_code_of_the_users_own_needs_no_trust(void)
{
  g_autoptr(PxwWorkspace) workspace = open_text(
      "pixweld 1\na = input()\nb = code(a)\nc = code(a, \"Pixel f(Pixel p) { return p; }\")\n",
      NULL);
  g_assert_cmpuint(count_untrusted(workspace), ==, 1);
  pxw_command_set_value(workspace, "b", "source", "\"Pixel g(Pixel p) { return p; }\"", FALSE);
  pxw_command_set_value(workspace, "c", "source", "\"Pixel h(Pixel p) { return p; }\"", FALSE);
  g_assert_cmpuint(count_untrusted(workspace), ==, 1);
  g_assert_false(pxw_workspace_is_trusted(workspace));
  pxw_workspace_allow_present_code(workspace);
  g_assert_true(pxw_workspace_is_trusted(workspace));
}

static void test_cycle_through_an_expression(void)
{
  g_autoptr(PxwWorkspace) workspace = open_text("pixweld 1\n"
                                                "src = input()\n"
                                                "a = invert(src)\n"
                                                "let half = a.width / 2\n"
                                                "b = gain(src, amount=half)\n",
                                                NULL);
  PxwGraph *graph = pxw_workspace_get_graph(workspace);
  g_autoptr(GPtrArray) a = pxw_outline_list_ports(graph, pxw_outline_find(graph, "a"));
  g_autoptr(GPtrArray) b = pxw_outline_list_ports(graph, pxw_outline_find(graph, "b"));
  g_autofree char *backward = pxw_outline_refuse_wire(graph, b->pdata[0], a->pdata[1]);
  g_autofree char *forward = pxw_outline_refuse_wire(graph, a->pdata[0], b->pdata[1]);
  g_assert_nonnull(strstr(backward, "cycle"));
  g_assert_null(forward);
}

static void test_edit_a_repeat(void)
{
  g_autoptr(PxwWorkspace) workspace =
      open_text("pixweld 1\nsrc = input()\nr = repeat(src, \"box_blur\", 3, 4)\n", NULL);
  pxw_command_set_value(workspace, "r", "radius", "5", FALSE);
  pxw_command_set_value(workspace, "r", "times", "2", FALSE);
  pxw_command_set_value(workspace, "r", "node", "\"dilate\"", FALSE);
  g_assert_nonnull(strstr(text_of(workspace), "repeat(src, \"dilate\", 2, 5)"));
  pxw_command_set_value(workspace, "r", "times", NULL, FALSE);
  g_assert_nonnull(strstr(text_of(workspace), "repeat(src, \"dilate\", radius=5)"));
  pxw_command_set_value(workspace, "r", "times", "7", FALSE);

  const PxwNode *node = pxw_graph_find_node(pxw_workspace_get_graph(workspace), "r");
  g_autoptr(GArray) params = pxw_node_list_params(node);
  g_assert_false(node->broken);
  g_assert_cmpuint(params->len, ==, node->type->params->len + 2);
  g_assert_cmpfloat(pxw_node_get_value(node, "times")->number, ==, 7);
}

static void test_saved_lut_is_read_again(void)
{
  g_autofree char *folder = g_dir_make_tmp("pixweld-XXXXXX", NULL);
  g_autofree char *graph = g_build_filename(folder, "g.weld", NULL);
  g_autofree char *lut = g_build_filename(folder, "look.cube", NULL);
  g_assert_true(g_file_set_contents(lut, "LUT_1D_SIZE 2\n", -1, NULL));
  g_autoptr(PxwWorkspace) workspace =
      open_text("pixweld 1\nsrc = input()\nlook = lut(src, \"look.cube\")\n", graph);
  g_assert_false(pxw_graph_check(pxw_workspace_get_graph(workspace), NULL));

  g_assert_true(g_file_set_contents(lut, "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n", -1, NULL));
  while (!pxw_graph_check(pxw_workspace_get_graph(workspace), NULL))
    g_main_context_iteration(NULL, TRUE);
  g_remove(lut);
  g_rmdir(folder);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/workspace/relocate", test_relocate);
  g_test_add_func("/workspace/relocate-a-shared-name", test_relocate_a_shared_name);
  g_test_add_func("/workspace/undo-past-save-as", test_undo_past_save_as);
  g_test_add_func("/workspace/failed-save-keeps-changes", test_failed_save_keeps_changes);
  g_test_add_func("/workspace/own-choices-need-no-trust", test_own_choices_need_no_trust);
  g_test_add_func("/workspace/only-code-of-the-users-own-needs-no-trust",
                  test_only_code_of_the_users_own_needs_no_trust);
  g_test_add_func("/workspace/cycle-through-an-expression", test_cycle_through_an_expression);
  g_test_add_func("/workspace/edit-a-repeat", test_edit_a_repeat);
  g_test_add_func("/workspace/saved-lut-is-read-again", test_saved_lut_is_read_again);
  return g_test_run();
}
