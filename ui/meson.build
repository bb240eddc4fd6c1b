# The model of the open graph knows no widget, so it is tested without a display.
workspace_deps = [base_dep, gio_dep, catalog_dep, media_dep]
workspace_lib = static_library('pixweld-workspace',
  files('model/commands.c', 'model/folder-watch.c',
        'model/group-view.c',
        'model/outline.c', 'model/paths.c', 'model/workspace.c'),
  dependencies: workspace_deps,
)
workspace_dep = declare_dependency(link_with: workspace_lib, dependencies: workspace_deps,
                                   include_directories: '.')

# What takes a graph to and from the disk, likewise without widgets.
keeping_deps = [workspace_dep, player_dep]
keeping_lib = static_library('pixweld-keeping',
  files('model/autosave.c', 'model/draft.c', 'model/follower.c', 'model/lock-unix.c',
        'model/permits.c', 'model/render-order.c', 'model/rendering.c', 'model/state.c'),
  dependencies: keeping_deps,
)
keeping_dep = declare_dependency(link_with: keeping_lib, dependencies: keeping_deps)

editor_resources = gnome.compile_resources('editor-resources', 'editor.gresource.xml',
                                           c_name: 'pxw_editor')

editor_sources = files(
  'application.c',
  'canvas/canvas-gestures.c',
  'canvas/canvas-layout.c',
  'canvas/canvas-scene.c',
  'canvas/canvas-wires.c',
  'canvas/canvas.c',
  'canvas/node-search.c',
  'canvas/node-view.c',
  'canvas/port-view.c',
  'canvas/thumbnail.c',
  'canvas/wire.c',
  'examples.c',
  'fusion/fusion.c',
  'fusion/hull.c',
  'fusion/kernel-layer.c',
  'fusion/kernel-links.c',
  'fusion/kernel-map.c',
  'fusion/kernel-marks.c',
  'fusion/kernel-words.c',
  'inspector/code-editor.c',
  'inspector/field.c',
  'inspector/inspector.c',
  'inspector/lut-editor.c',
  'inspector/param-row.c',
  'inspector/source-editor.c',
  'inspector/value-editors.c',
  'main.c',
  'render/render-dialog.c',
  'render/render-form.c',
  'settings.c',
  'start-page.c',
  'viewer/code-pane.c',
  'viewer/picture-view.c',
  'viewer/playback.c',
  'viewer/playback-views.c',
  'viewer/status-bar.c',
  'viewer/viewer.c',
  'widgets.c',
  'window-actions.c',
  'window-devices.c',
  'window-files.c',
  'window-fusion.c',
  'window-layout.c',
  'window-rescue.c',
  'window-trust.c',
  'window.c',
)

executable('pixweld-editor', editor_sources, editor_resources, data_resources, compiled_schemas,
  c_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ],
  dependencies: [
    keeping_dep,
    workspace_dep,
    player_dep,
    dependency('gtk4', version: '>= 4.8'),
    dependency('libadwaita-1', version: '>= 1.2'),
    dependency('gtksourceview-5', version: '>= 5.6'),
  ],
  win_subsystem: 'windows',
  install: true,
)
