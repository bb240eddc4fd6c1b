#include "catalog/c-source.h"

#include "graph/document.h"
#include "graph/error.h"

static PxwCSource *parse(const char *text)
{
  g_autoptr(GError) error = NULL;
  PxwCSource *source = pxw_c_source_parse(text, NULL, &error);
  g_assert_no_error(error);
  return source;
}

static void test_tokens(void)
{
  g_autoptr(PxwCSource) source = parse("/* ( */ int a = 1.5e-3f // \"\n + '}' + .5 + \"a\\\"b\";");
  const char *const texts[] = {"int", "a",  "=", "1.5e-3f",    "+", "'}'",
                               "+",   ".5", "+", "\"a\\\"b\"", ";"};
  g_assert_cmpuint(source->tokens->len, ==, G_N_ELEMENTS(texts));
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    const PxwCToken *token = &g_array_index(source->tokens, PxwCToken, i);
    g_assert_cmpstr(token->text, ==, texts[i]);
    g_assert_cmpuint(token->line, ==, i < 4 ? 1 : 2);
    g_assert_cmpmem(source->text + token->start, token->end - token->start, texts[i],
                    strlen(texts[i]));
  }
  g_assert_true(pxw_c_source_mentions(source, "a"));
  g_assert_false(pxw_c_source_mentions(source, "b"));
}

static void test_declared_names(void)
{
  static const struct {
    const char *text;
    PxwCDeclarationKind kind;
    const char *names;
  } cases[] = {
      {"#define TWICE(x) \\\n  (2 * (x))\n", PXW_C_DIRECTIVE, "TWICE"},
      {"#define OPEN {\n", PXW_C_DIRECTIVE, "OPEN"},
      {"#pragma OPENCL FP_CONTRACT ON", PXW_C_DIRECTIVE, ""},
      {"typedef struct { float r, g; } Pair;", PXW_C_OTHER, "Pair"},
      {"struct Cell { int n; };", PXW_C_OTHER, "Cell"},
      {"typedef enum { A, B = A + 1, C, } Letter;", PXW_C_OTHER, "A B C Letter"},
      {"constant float w[2] = {1, f(2)}, scale = k;", PXW_C_OTHER, "w scale"},
      {"float later(float x);", PXW_C_PROTOTYPE, "later"},
      {"__attribute__((always_inline)) float f(void) {\n#pragma unroll\n for (;;) {} };",
       PXW_C_FUNCTION, "f"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PxwCSource) source = parse(cases[i].text);
    g_assert_cmpuint(source->declarations->len, ==, 1);
    const PxwCDeclaration *declaration = &g_array_index(source->declarations, PxwCDeclaration, 0);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint n = 0; n < declaration->names->len; n++)
      g_string_append_printf(names, "%s%s", n ? " " : "", (char *)declaration->names->pdata[n]);
    g_assert_cmpstr(names->str, ==, cases[i].names);
    g_assert_cmpint(declaration->kind, ==, cases[i].kind);
    g_assert_true(!*names->str ||
                  pxw_c_source_find(source, declaration->names->pdata[0]) == declaration);
  }
}

static void test_parameters(void)
{
  g_autoptr(PxwCSource) source = parse("void f(Pixel a, const float m[9], global int *const p) {}");
  const GArray *parameters = pxw_c_source_find(source, "f")->parameters;
  const PxwCParameter expected[] = {{"Pixel", "a"}, {"float", "m", 9}, {"int", "p", 0, TRUE}};
  g_assert_cmpuint(parameters->len, ==, G_N_ELEMENTS(expected));
  for (guint i = 0; i < G_N_ELEMENTS(expected); i++) {
    const PxwCParameter *parameter = &g_array_index(parameters, PxwCParameter, i);
    g_assert_cmpstr(parameter->type, ==, expected[i].type);
    g_assert_cmpstr(parameter->name, ==, expected[i].name);
    g_assert_cmpuint(parameter->array_length, ==, expected[i].array_length);
    g_assert_cmpint(parameter->pointer, ==, expected[i].pointer);
  }
}

static void test_comment_above(void)
{
  g_autoptr(PxwCSource) source = parse("/// Header\nint a; // beside\nint b;\n// apart\n\nint c;\n"
                                       "// one\n/* two */\nint d;\n");
  const char *const texts[] = {"int a;", "int b;", "int c;", "// one\n/* two */\nint d;"};
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    const PxwCDeclaration *declaration = &g_array_index(source->declarations, PxwCDeclaration, i);
    g_autofree char *text =
        g_strndup(source->text + declaration->start, declaration->end - declaration->start);
    g_assert_cmpstr(text, ==, texts[i]);
  }
}

static void test_errors(void)
{
  static const char *const cases[][2] = {
      {"int a;\n  /* open", "t.cl:2:3: This comment is never closed"},
      {"/* é */ \"open\n\"", "t.cl:1:9: This string is not closed"},
      {"void f() {\n  g(1;\n}", "t.cl:2:4: This '(' is never closed"},
      {"void f() {", "t.cl:1:10: This '{' is never closed"},
      {"void f() {}}", "t.cl:1:12: This '}' closes nothing"},
      {"int a;\nint b", "t.cl:2:1: This declaration never ends"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    PxwSpan fault;
    g_assert_null(pxw_c_source_parse(cases[i][0], &fault, &error));
    g_assert_error(error, PXW_ERROR, PXW_ERROR_GRAPH);
    g_autofree char *message = pxw_describe_in_text(cases[i][0], "t.cl", fault, error->message);
    g_autofree char *start = g_strndup(message, strlen(cases[i][1]));
    g_assert_cmpstr(start, ==, cases[i][1]);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/c-source/tokens", test_tokens);
  g_test_add_func("/c-source/declared-names", test_declared_names);
  g_test_add_func("/c-source/parameters", test_parameters);
  g_test_add_func("/c-source/comment-above", test_comment_above);
  g_test_add_func("/c-source/errors", test_errors);
  return g_test_run();
}
