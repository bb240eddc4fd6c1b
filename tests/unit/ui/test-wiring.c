/* The commands behind the canvas's gestures with wires. */
#include "model/wiring-commands.h"

#define CHAIN                                                                                      \
  "pixweld 1\n"                                                                                    \
  "src = input()\n"                                                                                \
  "both = mix(src, src, src, 0.25)\n"                                                              \
  "out = output(both)\n"                                                                           \
  "spare = invert() @ 0, 0\n"

typedef struct {
  PxwWorkspace *workspace;
  GPtrArray *ports; /* all that were looked up */
} Fixture;

static void set_up(Fixture *fixture, gconstpointer data)
{
  g_autoptr(PxwDocument) document = pxw_document_parse(CHAIN, "/films/g.weld");
  fixture->workspace = pxw_workspace_new();
  fixture->ports = g_ptr_array_new_with_free_func((GDestroyNotify)pxw_port_free);
  pxw_workspace_replace(fixture->workspace, document, NULL);
}

static const char *get_text(Fixture *fixture)
{
  return pxw_document_get_text(pxw_workspace_get_document(fixture->workspace));
}

/* Whatever a test did was one step. */
static void tear_down(Fixture *fixture, gconstpointer data)
{
  pxw_workspace_undo(fixture->workspace);
  g_assert_cmpstr(get_text(fixture), ==, CHAIN);
  g_object_unref(fixture->workspace);
  g_ptr_array_unref(fixture->ports);
}

/* `index` counts outputs, then inputs, then parameters. */
static PxwPort *get_port(Fixture *fixture, const char *node, guint index)
{
  PxwGraph *graph = pxw_workspace_get_graph(fixture->workspace);
  g_autoptr(GPtrArray) ports = pxw_outline_list_ports(graph, pxw_outline_find(graph, node));
  PxwPort *port = g_ptr_array_steal_index(ports, index);
  g_ptr_array_add(fixture->ports, port);
  return port;
}

static void assert_has(Fixture *fixture, const char *text)
{
  if (!strstr(get_text(fixture), text))
    g_error("'%s' is not in:\n%s", text, get_text(fixture));
}

static void test_fitting_types(Fixture *fixture, gconstpointer data)
{
  PxwGraph *graph = pxw_workspace_get_graph(fixture->workspace);
  const PxwPort *gives_image = get_port(fixture, "src", 0);
  const PxwPort *takes_image = get_port(fixture, "out", 0);
  const PxwPort *takes_number = get_port(fixture, "both", 4);

  g_assert_true(pxw_wiring_type_fits(pxw_graph_find_type(graph, "output"), gives_image));
  g_assert_false(pxw_wiring_type_fits(pxw_graph_find_type(graph, "solid"), gives_image));
  g_assert_true(pxw_wiring_type_fits(pxw_graph_find_type(graph, "solid"), takes_image));
  g_assert_false(pxw_wiring_type_fits(pxw_graph_find_type(graph, "output"), takes_image));
  g_assert_true(pxw_wiring_type_fits(pxw_graph_find_type(graph, "statistics"), takes_number));
  g_assert_false(pxw_wiring_type_fits(pxw_graph_find_type(graph, "gain"), takes_number));
}

static void test_partners(Fixture *fixture, gconstpointer data)
{
  g_autoptr(GPtrArray) partners = pxw_wiring_list_partners(
      pxw_workspace_get_graph(fixture->workspace), get_port(fixture, "both", 0));
  g_assert_cmpuint(partners->len, ==, 1);
  g_assert_cmpstr(((const PxwPort *)partners->pdata[0])->node, ==, "spare");

  g_autoptr(GPtrArray) sources = pxw_wiring_list_partners(
      pxw_workspace_get_graph(fixture->workspace), get_port(fixture, "both", 1));
  g_assert_cmpuint(sources->len, ==, 1);
  g_assert_cmpstr(((const PxwPort *)sources->pdata[0])->node, ==, "spare");
}

static void test_add_wired_to_a_number(Fixture *fixture, gconstpointer data)
{
  pxw_command_add_wired(fixture->workspace, "statistics", 1, 2, get_port(fixture, "both", 4));
  assert_has(fixture, "mix(src, src, src, statistics.");
  g_assert_cmpstr(pxw_workspace_get_current(fixture->workspace), ==, "statistics");
}

static void test_add_between(Fixture *fixture, gconstpointer data)
{
  g_autoptr(GPtrArray) targets = g_ptr_array_new();
  g_ptr_array_add(targets, get_port(fixture, "both", 1));
  g_ptr_array_add(targets, get_port(fixture, "both", 2));
  pxw_command_add_between(fixture->workspace, "gain", 1, 2, get_port(fixture, "src", 0), targets);
  assert_has(fixture, "gain = gain(src) @ 1, 2");
  assert_has(fixture, "mix(gain, gain, src, 0.25)");
}

static void test_insert(Fixture *fixture, gconstpointer data)
{
  PxwGraph *graph = pxw_workspace_get_graph(fixture->workspace);
  const PxwPort *from = get_port(fixture, "both", 0), *to = get_port(fixture, "out", 0);
  g_assert_false(pxw_wiring_can_insert(graph, "src", from, to));
  g_assert_false(pxw_wiring_can_insert(graph, "both", from, to));
  g_assert_true(pxw_wiring_can_insert(graph, "spare", from, to));
  pxw_command_insert(fixture->workspace, "spare", 5, 6, from, to);
  assert_has(fixture, "out = output(spare)\nspare = invert(both) @ 5, 6");
}

static void test_cut_keeps_later_arguments(Fixture *fixture, gconstpointer data)
{
  g_autoptr(GPtrArray) inputs = g_ptr_array_new();
  g_ptr_array_add(inputs, get_port(fixture, "both", 1));
  g_ptr_array_add(inputs, get_port(fixture, "both", 2));
  pxw_command_cut(fixture->workspace, inputs);
  assert_has(fixture, "both = mix(mask=src, amount=0.25)\nout = output(both)");
}

static void test_add_inputs(Fixture *fixture, gconstpointer data)
{
  const char *const paths[] = {"/films/a \"1\".png", "/other/b.mp4", "/other/c.CUBE", NULL};
  pxw_command_add_inputs(fixture->workspace, paths, 1, 2);
  assert_has(fixture, "\"a \\\"1\\\".png\") @ 1, 2");
  assert_has(fixture, "\"/other/b.mp4\") @ 1, 182");
  assert_has(fixture, "lut(file=\"/other/c.CUBE\")");
}

static void test_shown_values(Fixture *fixture, gconstpointer data)
{
  pxw_workspace_apply(fixture->workspace,
                      pxw_document_parse(CHAIN "clip = input(source=\"films/a.mp4\")\n"
                                               "half = text(\"1/2\")\n"
                                               "live = input(source=\"gst:a ! b/c\")\n",
                                         "/films/g.weld"),
                      NULL);
  g_assert_cmpstr(get_port(fixture, "clip", 1)->value, ==, "a.mp4");
  g_assert_cmpstr(get_port(fixture, "half", 1)->value, ==, "1/2");
  g_assert_cmpstr(get_port(fixture, "live", 1)->value, ==, "gst:a ! b/c");
}

static void add(const char *path, void (*test)(Fixture *, gconstpointer))
{
  g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  add("/wiring/fitting-types", test_fitting_types);
  add("/wiring/partners", test_partners);
  add("/wiring/add-wired-to-a-number", test_add_wired_to_a_number);
  add("/wiring/add-between", test_add_between);
  add("/wiring/insert", test_insert);
  add("/wiring/cut-keeps-later-arguments", test_cut_keeps_later_arguments);
  add("/wiring/add-inputs", test_add_inputs);
  add("/wiring/shown-values", test_shown_values);
  return g_test_run();
}
