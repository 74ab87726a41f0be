window_test_dep = declare_dependency(
  link_whole: static_library('leak-check', 'leak-check.c', 'wayland-notice.c',
    dependencies: ui_dep.partial_dependency(compile_args: true, includes: true),
  ),
  dependencies: ui_dep,
)

driver = static_library('window-driver', 'driver.c', 'step-driver.c',
  dependencies: ui_dep.partial_dependency(compile_args: true, includes: true),
)

# The tests find controls by their accessible names, which GTK keeps only with a back end.
driver_env = window_test_env + {'GTK_A11Y': 'test'}

# They run one at a time: on a shared display, a window that takes the focus closes another's popover.
window_tests = {}
foreach name : ['access', 'annotations', 'charts', 'editor', 'evaluation', 'focus', 'grids', 'jobs', 'play', 'random-edits', 'rolls', 'scale', 'shelf', 'steps']
  window_tests += {
    name: executable('test-' + name, 'test-' + name + '.c', link_with: driver, dependencies: window_test_dep),
  }
  test('window-' + name, window_tests[name],
    env: driver_env,
    depends: compiled_schemas,
    suite: 'window',
    is_parallel: false,
    timeout: 1200,
  )
endforeach

# German has the longest labels.
test('window-access-german', window_tests['access'],
  args: ['-p', '/access/fits-a-small-screen'],
  env: driver_env + {
    'LC_ALL': 'de_DE.UTF-8',
    'PIPSMITH_LOCALEDIR': meson.project_build_root() / 'po',
  },
  depends: [compiled_schemas, test_locales],
  suite: 'window',
  is_parallel: false,
  timeout: 1200,
)
