notation_support = files('random-formula.c', 'support.c')

foreach name : ['bounds', 'cases', 'describe', 'enumeration', 'evaluate', 'parse', 'pasted']
  exe = executable('test-' + name, 'test-@0@.c'.format(name), notation_support,
    dependencies: evaluate_dep,
  )
  test('notation-' + name, exe, env: test_env, suite: 'notation', timeout: 300)
endforeach
