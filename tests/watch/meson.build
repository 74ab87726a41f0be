foreach name : ['glances', 'replay']
  exe = executable('test-' + name, 'test-@0@.c'.format(name), '../steps/writer.c',
    dependencies: watch_dep,
  )
  test('watch-' + name, exe, env: test_env, suite: 'watch', timeout: 300)
endforeach
