test('shelf-rules', find_program('python3'),
  args: ['-B', files('test-rules.py')],
  env: test_env + {'PIPSMITH_CLI': cli_exe.full_path()},
  depends: cli_exe,
  suite: 'shelf',
  timeout: 600,
)

test('shelf-items',
  executable('test-items', 'test-items.c', link_with: results_support, dependencies: results_dep),
  env: test_env + {'PIPSMITH_LOCALEDIR': meson.project_build_root() / 'po'},
  depends: test_locales,
  suite: 'shelf',
  timeout: 300,
)
