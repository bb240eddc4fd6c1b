foreach name : ['c-source', 'cube', 'graph', 'library', 'node-file', 'override', 'problems', 'trust']
  test('catalog-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: catalog_dep),
    protocol: 'tap', suite: 'unit', env: leak_search,
  )
endforeach
