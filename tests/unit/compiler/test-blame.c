/* Drivers' logs, traced to the user's own line. */
#include "compiler/blame.h"
#include "compiler/compiler.h"

#define LINE "Pixel f(Pixel p) { if (p.a) return p; for (;;) p.r = half_of(pow(p.r, 2), oops); }"

/* `log` has PLACE where the driver would give the place of `oops`, or RAW if it ignores #line. */
static char *blame(const char *log)
{
  g_autoptr(PxwDocument) document = pxw_document_parse(
      "pixweld 1\na = input()\nb = code(a, \"\"\"\n"
      "static float half_of(float x, float y) { return x / 2; }\n" LINE "\n\"\"\")\n",
      "t.weld");
  g_autoptr(PxwGraph) graph = pxw_graph_new(document);
  const PxwCompileOptions options = {
      .target = {.gpu_shape = TRUE, .max_group_size = 256, .local_memory = 32768, 1},
      .inputs = &(const PxwCompileInput){"a", .width = 64, .height = 64},
      .n_inputs = 1,
      .outputs = &(const PxwCompileOutput){"b"},
      .n_outputs = 1,
  };
  g_autoptr(PxwCompiled) compiled = pxw_compile(graph, &options, NULL);
  const char *program = pxw_compiled_get_plan(compiled)->programs[0];

  g_autofree char *label = pxw_blame_label(pxw_graph_find_node(graph, "b")->type);
  const char *fault = strstr(program, "oops");
  guint line = 0, column = 0;
  for (const char *at = strstr(program, label); at < fault; at++) {
    line += *at == '\n';
    column = *at == '\n' ? 1 : column + 1;
  }
  g_autofree char *place = g_strdup_printf("%s:%u:%u", label, line, column);
  g_autoptr(GString) text = g_string_new(log);
  g_string_replace(text, "PLACE", place, 0);

  line = 1;
  for (const char *at = program; at < fault; at++)
    line += *at == '\n';
  g_autofree char *raw = g_strdup_printf("<kernel>:%u:%u", line, column);
  g_string_replace(text, "RAW", raw, 0);
  return pxw_blame(graph, program, text->str);
}

static void test_both_forms_of_log(void)
{
  static const char *const logs[] = {
      "error: PLACE: no 'oops' for 'f_half_of'\nDevice failed to build the program",
      "error: PLACE <Spelling=/tmp/a.cl:3:4>: no 'oops' for 'f_half_of'",
      "RAW: error: no 'oops' for 'f_half_of'\n",
      "PLACE: error: no 'oops' for 'f_half_of'\nINLINE Pixel f_node(\n ^\nPLACE: note: here\n",
  };
  g_autofree char *expected = g_strdup_printf("t.weld:5:%d: no 'oops' for 'half_of'\n  " LINE "\n",
                                              (int)(strlen(LINE) - strlen("oops); }")) + 1);
  for (gsize i = 0; i < G_N_ELEMENTS(logs); i++) {
    g_autofree char *message = blame(logs[i]);
    strrchr(message, '\n')[1] = '\0';
    g_assert_cmpstr(message, ==, expected);
  }
}

static void test_a_log_without_an_error_blames_nobody(void)
{
  g_autofree char *message = blame("PLACE: warning: unused");
  g_assert_null(message);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/blame/both-forms-of-log", test_both_forms_of_log);
  g_test_add_func("/blame/a-log-without-an-error-blames-nobody",
                  test_a_log_without_an_error_blames_nobody);
  return g_test_run();
}
