foreach name : ['edits', 'offers', 'words']
  exe = executable('test-' + name, 'test-@0@.c'.format(name), 'support.c', '../steps/support.c', '../steps/writer.c',
    dependencies: [sentences_dep, evaluate_dep],
  )
  test('sentences-' + name, exe, env: test_env, suite: 'sentences', timeout: 600)
endforeach
