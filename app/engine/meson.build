engine_deps = [runtime_dep, catalog_dep]
engine_lib = static_library('pixweld-engine',
  'bands.c',
  'bus.c',
  'copy.c',
  'engine.c',
  'flight.c',
  'footprint.c',
  'frame-pool.c',
  'library.c',
  'picture.c',
  'setup.c',
  'tiers.c',
  dependencies: engine_deps,
  pic: true,
)
engine_dep = declare_dependency(link_with: engine_lib, dependencies: engine_deps)
