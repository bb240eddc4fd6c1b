# Tests compare pictures as `verify` does.
compare_lib = static_library('pixweld-compare',
  'verify-compare.c',
  'verify-nudge.c',
  'verify-pixels.c',
  dependencies: [engine_dep, player_dep],
)
compare_dep = declare_dependency(link_with: compare_lib, dependencies: [engine_dep, player_dep])

pixweld = executable('pixweld',
  'bench.c',
  'bench-timing.c',
  'command.c',
  'devices.c',
  'explain.c',
  'json.c',
  'main.c',
  'nodes.c',
  'run.c',
  'run-arguments.c',
  'run-console.c',
  'run-interrupt-unix.c',
  'run-report.c',
  'trial.c',
  'verify.c',
  'verify-inputs.c',
  dependencies: [compare_dep, dependency('json-glib-1.0')],
  install: true,
)
