test('media-source', executable('test-media-source', 'test-source.c', dependencies: media_dep),
  protocol: 'tap',
  suite: 'unit',
  timeout: 120,
)
