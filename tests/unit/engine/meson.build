test('engine', executable('test-engine', 'test-engine.c', dependencies: engine_dep),
  protocol: 'tap', suite: 'unit', timeout: 300,
)
