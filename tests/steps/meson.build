steps_support = files('enumerate.c', 'support.c')

foreach name : ['edit', 'face-table', 'parse', 'sample']
  exe = executable('test-' + name, 'test-@0@.c'.format(name), steps_support,
    dependencies: steps_dep,
  )
  test('steps-' + name, exe, env: test_env, suite: 'steps', timeout: 300)
endforeach

foreach name : ['bounds', 'cases', 'machine', 'manual', 'random']
  exe = executable('test-' + name, 'test-@0@.c'.format(name), steps_support, 'writer.c',
    dependencies: evaluate_dep,
  )
  test('steps-' + name, exe, env: test_env, suite: 'steps', timeout: 600)
endforeach
