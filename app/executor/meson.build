# Needs only libc and OpenCL, so that exported code can carry a copy.
executor_deps = [base_dep, opencl_dep]
executor_lib = static_library('pixweld-executor',
  'device-kind.c',
  'executor.c',
  'fault.c',
  'formula.c',
  'frame.c',
  'past.c',
  'plan.c',
  'pool.c',
  dependencies: executor_deps,
  pic: true,
)
executor_dep = declare_dependency(link_with: executor_lib, dependencies: executor_deps)
