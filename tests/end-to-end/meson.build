executable('drag-files', 'drag-files.c', dependencies: dependency('gtk4'))
