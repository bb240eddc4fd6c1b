player_sources = files(
  'batch.c',
  'batch-files.c',
  'batch-plan.c',
  'feed.c',
  'job.c',
  'job-binding.c',
  'job-ends.c',
  'job-queue.c',
  'job-table.c',
  'job-turns.c',
  'preview.c',
  'preview-deliver.c',
  'preview-glance.c',
  'preview-lookout.c',
  'preview-moment.c',
  'preview-pace.c',
  'preview-painter.c',
  'preview-plan.c',
  'preview-recorder.c',
  'preview-renderer.c',
  'preview-renderer-paint.c',
  'preview-report.c',
  'preview-scene.c',
  'preview-sources.c',
  'preview-tape.c',
  'preview-transport.c',
  'preview-transport-thread.c',
  'preview-views.c',
)
player_deps = [base_dep, gio_dep, opencl_dep, engine_dep, media_dep, display_dep]

player_lib = static_library('pixweld-player', player_sources, dependencies: player_deps, pic: true)
player_dep = declare_dependency(link_with: player_lib, dependencies: player_deps)
