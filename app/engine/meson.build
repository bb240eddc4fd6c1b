engine_deps = [runtime_dep, catalog_dep]

# Declared on every system, so that the linter knows how it is compiled.
fft_lib = static_library('pixweld-fft-absent', 'fft-absent.c', dependencies: engine_deps, pic: true)
if cc.has_header('vkFFT.h', required: get_option('vkfft'))
  # VkFFT is one huge header that writes kernels. Optimizing it would only slow the build.
  fft_lib = static_library('pixweld-vkfft', 'fft.c', 'vkfft.c',
    dependencies: engine_deps,
    override_options: ['optimization=0'],
    pic: true,
  )
endif

engine_lib = static_library('pixweld-engine',
  'bands.c',
  'bandwidth.c',
  'bus.c',
  'copy.c',
  'engine.c',
  'flight.c',
  'footprint.c',
  'frame-pool.c',
  'library.c',
  'median.c',
  'picture.c',
  'setup.c',
  'tiers.c',
  link_with: fft_lib,
  dependencies: engine_deps,
  pic: true,
)
engine_dep = declare_dependency(link_with: engine_lib, dependencies: engine_deps)

subdir('api')
