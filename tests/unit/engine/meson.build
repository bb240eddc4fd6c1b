test('engine',
  executable('test-engine', 'test-engine.c', dependencies: [engine_dep, device_fixture_dep]),
  protocol: 'tap', suite: ['unit', 'core', 'threads'], timeout: 300, env: no_leak_search,
)
