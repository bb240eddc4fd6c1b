# The nodes' texts come from the program's own reader of node files.
node_texts = custom_target('node-texts.c',
  output: 'node-texts.c',
  command: executable('list-node-texts', 'list-node-texts.c', dependencies: catalog_dep),
  capture: true,
  build_by_default: meson.can_run_host_binaries(),
)

catalogs = i18n.gettext('pixweld', preset: 'glib', args: node_texts.full_path())[0]
alias_target('translations', catalogs)
