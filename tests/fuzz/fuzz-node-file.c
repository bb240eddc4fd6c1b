/* Fuzzes node files of both kinds. One in C that is accepted is then called from a graph. */
#include "catalog/group.h"
#include "catalog/node-file.h"
#include "graph/literal.h"
#include "graph/text.h"
#include "support.h"
#include "try-graph.h"

static void try_group(const char *text)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(PxwNodeType) type = pxw_group_file_parse(text, "fuzz.weld", &error);
  check_outcome(type, error);
}

static void try_code(const char *text)
{
  g_autoptr(GError) error = NULL;
  PxwSpan fault;
  g_autoptr(PxwNodeType) type = pxw_node_file_parse(text, "fuzz.cl", &fault, &error);
  check_outcome(type, error);
  if (!type) {
    g_assert_true(fault.start <= fault.end && fault.end <= strlen(text));
    return;
  }
  g_autofree char *quoted = pxw_quote_string(text);
  g_autofree char *source = g_strconcat("source=", quoted, NULL);
  g_autofree char *graph = write_example_graph(type, "code", source);
  try_graph(graph);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  g_autofree char *text = pxw_text_decode((const char *)data, size);
  if (text)
    (g_str_has_prefix(text, "pixweld") ? try_group : try_code)(text);
  return 0;
}
