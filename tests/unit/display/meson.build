x11_dep = dependency('x11')
display_test_lib = static_library('display-test', 'gl-fixture.c', 'noise.c',
                                  dependencies: [display_dep, x11_dep])

test('display',
  executable('test-display', 'test-display.c', link_with: display_test_lib,
             dependencies: display_dep),
  protocol: 'tap', suite: 'unit', timeout: 120,
)

# For a machine with a GPU; see docs/display.md.
executable('check-routes', 'check-routes.c', link_with: display_test_lib, dependencies: display_dep)
