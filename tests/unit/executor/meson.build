test('frame', executable('test-frame', 'test-frame.c', dependencies: [executor_dep, gio_dep]),
  protocol: 'tap', suite: 'unit', env: leak_search,
)
test('executor', executable('test-executor', 'test-executor.c', dependencies: runtime_dep),
  protocol: 'tap', suite: 'unit', env: leak_search, timeout: 120,
)
