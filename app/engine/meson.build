engine_deps = [runtime_dep, catalog_dep]
engine_lib = static_library('pixweld-engine',
  'bus.c',
  'engine.c',
  'flight.c',
  'library.c',
  'picture.c',
  'setup.c',
  'tiers.c',
  dependencies: engine_deps,
  pic: true,
)
engine_dep = declare_dependency(link_with: engine_lib, dependencies: engine_deps)
