test('runtime', executable('test-runtime', 'test-runtime.c', dependencies: runtime_dep),
  protocol: 'tap', suite: 'unit', timeout: 300,
)
