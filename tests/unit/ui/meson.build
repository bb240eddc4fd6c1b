test('structure', executable('test-structure', 'test-structure.c', dependencies: workspace_dep),
     protocol: 'tap', suite: 'unit')
test('wiring', executable('test-wiring', 'test-wiring.c', dependencies: workspace_dep),
     protocol: 'tap', suite: 'unit')
test('viewport',
     executable('test-viewport', 'test-viewport.c', '../../../ui/viewer/viewport.c',
                dependencies: workspace_dep),
     protocol: 'tap', suite: 'unit')
test('memory-texture',
     executable('test-memory-texture', 'test-memory-texture.c', '../../../ui/viewer/memory-texture.c',
                dependencies: [workspace_dep, dependency('gtk4')]),
     protocol: 'tap', suite: 'unit')
test('floor-plan',
     executable('test-floor-plan', 'test-floor-plan.c', '../../../ui/canvas/floor-plan.c',
                dependencies: [workspace_dep, dependency('graphene-1.0')]),
     protocol: 'tap', suite: 'unit')
test('error-words',
     executable('test-error-words', 'test-error-words.c', '../../../ui/viewer/error-words.c',
                dependencies: workspace_dep),
     protocol: 'tap', suite: 'unit')
test('curve-kernel',
     executable('test-curve-kernel', 'test-curve-kernel.c', dependencies: workspace_dep),
     protocol: 'tap', suite: 'unit')
test('workspace', executable('test-workspace', 'test-workspace.c', dependencies: workspace_dep),
     protocol: 'tap', suite: 'unit')
test('kernel-map', executable('test-kernel-map', 'test-kernel-map.c', dependencies: kernel_map_dep),
     protocol: 'tap', suite: 'unit')
test('keeping', executable('test-keeping', 'test-keeping.c', dependencies: keeping_dep),
     protocol: 'tap', suite: 'unit')
test('values', executable('test-values', 'test-values.c', dependencies: workspace_dep),
     protocol: 'tap', suite: 'unit')
test('random-edits',
     executable('test-random-edits', 'test-random-edits.c', dependencies: workspace_dep),
     protocol: 'tap', suite: 'unit', timeout: 120)
