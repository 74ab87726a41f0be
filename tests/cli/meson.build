cli_runner = static_library('cli-runner', 'runner.c', dependencies: [base_dep, gio_dep])

foreach name : ['export', 'input', 'printing', 'questions', 'roster', 'sheet', 'steps']
  test('cli-' + name,
    executable('test-' + name, 'test-' + name + '.c', link_with: cli_runner, dependencies: [base_dep, gio_dep]),
    depends: [cli_exe, test_locales, translations],
    env: test_env + {'PIPSMITH_CLI': cli_exe.full_path(), 'PIPSMITH_LOCALEDIR': meson.project_build_root() / 'po'},
    suite: 'cli',
    timeout: 300,
  )
endforeach
