test('media-source', executable('test-media-source', 'test-source.c', dependencies: media_dep),
  protocol: 'tap',
  suite: 'unit',
  timeout: 120,
)
test('media-hardware',
  executable('test-media-hardware', 'test-hardware.c', dependencies: [media_dep, media_private_deps]),
  protocol: 'tap',
  suite: 'unit',
  timeout: 120,
)
test('media-live',
  executable('test-live', 'test-live.c', dependencies: [media_dep, media_private_deps]),
  protocol: 'tap',
  suite: 'unit',
  timeout: 120,
)
test('media-seek', executable('test-media-seek', 'test-seek.c', dependencies: media_dep),
  protocol: 'tap',
  suite: 'unit',
  timeout: 120,
)
test('media-speaker',
  executable('test-speaker', 'test-speaker.c', dependencies: [media_dep, media_private_deps]),
  protocol: 'tap',
  suite: 'unit',
  timeout: 120,
)
