device_fixture_dep = declare_dependency(sources: files('device-fixture.c'), include_directories: '.',
                                        dependencies: [runtime_dep, glib_order_dep])

test('runtime',
  executable('test-runtime', 'test-runtime.c', dependencies: device_fixture_dep),
  protocol: 'tap', suite: ['unit', 'threads'], timeout: 300,
)

if platform == 'unix'
  test('diagnosis', executable('test-diagnosis', 'test-diagnosis.c', dependencies: runtime_dep),
    protocol: 'tap', suite: 'unit',
  )
endif
