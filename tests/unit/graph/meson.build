foreach name : ['document', 'edit', 'expr', 'round-trip']
  test('graph-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: graph_dep),
    protocol: 'tap', suite: 'unit', env: name == 'document' ? {} : leak_search,
  )
endforeach
