test('workspace', executable('test-workspace', 'test-workspace.c', dependencies: workspace_dep),
     protocol: 'tap', suite: 'unit')
