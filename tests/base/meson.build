test('number-text',
  executable('test-number-text', 'test-number-text.c', link_whole: base_lib, dependencies: base_dep),
  env: test_env,
  depends: test_locales,
  suite: 'base',
)
