kernel_manifest = custom_target('kernels.gresource.xml',
  output: 'kernels.gresource.xml',
  command: [list_resources, meson.current_source_dir(), '/org/pixweld/Pixweld/kernels', '@OUTPUT@',
            '@DEPFILE@'],
  depfile: 'kernels.gresource.d',
)

kernel_resources = custom_target('kernels-resources.c',
  input: kernel_manifest,
  output: 'kernels-resources.c',
  depfile: 'kernels-resources.d',
  command: [compile_resources, '--c-name=pxw_kernels', '--sourcedir', meson.current_source_dir()],
)
