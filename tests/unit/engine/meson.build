test('engine',
  executable('test-engine', 'test-engine.c', dependencies: [engine_dep, device_fixture_dep]),
  protocol: 'tap', suite: ['unit', 'threads'], timeout: 300,
)
