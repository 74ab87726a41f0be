foreach name : ['comments', 'document', 'edit', 'file', 'history', 'house-style', 'random-table', 'renames', 'roster', 'steps', 'translate', 'uses', 'vary']
  exe = executable('test-' + name, 'test-@0@.c'.format(name), 'support.c', dependencies: study_dep)
  test(name, exe, env: test_env, suite: 'study', depends: test_locales, timeout: 120)
endforeach
