foreach name : ['bounds', 'budget', 'chance', 'convolve', 'error', 'joint', 'mix', 'ranks', 'statistics', 'sum']
  test('engine-' + name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: engine_dep),
    env: test_env,
    suite: 'engine',
    timeout: 300,
  )
endforeach
