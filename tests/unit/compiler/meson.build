foreach name : ['algebra', 'blame', 'errors', 'expressions', 'fusion', 'open', 'programs',
                'reduction', 'small-gpu']
  test('compiler-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'support.c', dependencies: compiler_dep,
               c_args: '-DBENCH_GRAPHS="@0@"'.format(meson.project_source_root() / 'tests/bench/graphs')),
    protocol: 'tap', suite: 'unit', env: leak_search, timeout: 120,
  )
endforeach

# These need a device.
foreach name, sources : {
  'random-graphs': ['random-graph.c', 'guarded-run.c'],
  'readable-source': ['support.c'],
  'yuv': [],
}
  test('compiler-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'devices.c', sources,
               dependencies: compare_dep),
    protocol: 'tap', suite: 'unit', timeout: 600,
  )
endforeach

if host_machine.system() == 'linux'
  test('compiler-wild-values',
    executable('test-wild-values', 'test-wild-values.c', 'devices.c', 'fenced-buffers.c', 'support.c',
               dependencies: compare_dep, link_args: '-Wl,--wrap=clCreateBuffer'),
    protocol: 'tap', suite: 'unit', timeout: 600,
  )
endif
