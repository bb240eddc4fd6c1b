shim_deps = [gio_dep, opencl_dep, cc.find_library('dl', required: false)]
# Preloaded, and so inherited by the linker that PoCL starts, which has no sanitizer.
foreach name : ['shim', 'disk-shim', 'edit-kernels', 'late-variables', 'small-groups']
  shared_module(name, name + '.c', dependencies: shim_deps, override_options: 'b_sanitize=none')
endforeach

test('faults-library',
  executable('test-library-faults', 'test-library-faults.c', 'shim.c',
             dependencies: [libpixweld_dep, shim_deps],
             link_args: '-Wl,--no-as-needed,-lOpenCL'), # the shim calls it only through dlsym()
  protocol: 'tap', suite: 'unit', timeout: 600,
)

shimmed_dep = declare_dependency(
  sources: files('shim.c', '../unit/player/preview-fixture.c'),
  include_directories: include_directories('../unit/player'),
  dependencies: [player_dep, shim_deps],
)
test('faults-player',
  executable('test-player-faults', 'test-player-faults.c', dependencies: shimmed_dep),
  protocol: 'tap', suite: 'unit', timeout: 600,
)
test('soak', executable('soak', 'soak.c', dependencies: shimmed_dep),
  protocol: 'tap', suite: 'unit', timeout: 600,
)
