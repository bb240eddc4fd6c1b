graph_lib = static_library('pixweld-graph',
  'document.c',
  'document-file.c',
  'edit.c',
  'error.c',
  'expr.c',
  'function.c',
  'history.c',
  'lexer.c',
  'literal.c',
  'parser.c',
  'splice.c',
  'statement.c',
  'suggest.c',
  dependencies: [base_dep, gio_dep],
  pic: true,
)

graph_dep = declare_dependency(link_with: graph_lib, dependencies: [base_dep, gio_dep])
