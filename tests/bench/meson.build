executable('editor-speed-driver', 'editor-speed-driver.c',
  objects: editor.extract_objects(editor_sources),
  dependencies: editor_dep,
)
