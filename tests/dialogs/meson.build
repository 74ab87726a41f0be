dialog_test_support = static_library('dialog-test-support', 'support.c', dependencies: ui_dep.partial_dependency(compile_args: true, includes: true))

foreach name : ['closing', 'copying', 'editors', 'export', 'files', 'find', 'gallery', 'house-style', 'long-text', 'portal', 'reference']
  test('dialogs-' + name,
    executable('test-' + name, 'test-' + name + '.c', link_with: dialog_test_support, dependencies: window_test_dep),
    env: window_test_env,
    depends: compiled_schemas,
    suite: 'window',
    is_parallel: false,
    timeout: 600,
  )
endforeach
