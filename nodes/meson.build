node_manifest = custom_target('nodes.gresource.xml',
  output: 'nodes.gresource.xml',
  command: [list_resources, meson.current_source_dir(), '/org/pixweld/Pixweld/nodes', '@OUTPUT@',
            '@DEPFILE@'],
  depfile: 'nodes.gresource.d',
)

node_resources = custom_target('nodes-resources.c',
  input: node_manifest,
  output: 'nodes-resources.c',
  depfile: 'nodes-resources.d',
  command: [compile_resources, '--c-name=pxw_nodes', '--sourcedir', meson.current_source_dir()],
)
