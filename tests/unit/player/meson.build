test('preview',
  executable('test-preview', 'test-preview.c', 'preview-fixture.c', dependencies: player_dep),
  protocol: 'tap', suite: 'unit', timeout: 600,
)
test('preview-views',
  executable('test-preview-views', 'test-preview-views.c', 'preview-fixture.c',
             dependencies: player_dep),
  protocol: 'tap', suite: 'unit', timeout: 600,
)
test('preview-live',
  executable('test-preview-live', 'test-preview-live.c', 'preview-fixture.c',
             dependencies: player_dep),
  protocol: 'tap', suite: 'unit', timeout: 600,
)
test('player-feed', executable('test-feed', 'test-feed.c', dependencies: player_dep),
  protocol: 'tap',
  suite: 'unit',
)
