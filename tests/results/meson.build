results_support = static_library('results-support', 'support.c',
  dependencies: results_dep.partial_dependency(compile_args: true, includes: true),
)

foreach name : ['annotations', 'arrangements', 'conversion', 'bands', 'distributions', 'examples', 'finished-charts', 'grids', 'problems', 'questions', 'report', 'roster', 'series-keys', 'solver', 'sweeps', 'tails', 'titles']
  exe = executable('test-' + name, 'test-' + name + '.c',
    link_with: results_support,
    dependencies: results_dep,
  )
  test('results-' + name, exe, env: test_env, suite: 'results', timeout: 300)
endforeach

test('results-printed-words',
  executable('test-printed-words', 'test-printed-words.c',
    link_with: results_support,
    dependencies: results_dep,
  ),
  env: test_env + {'PIPSMITH_LOCALEDIR': meson.project_build_root() / 'po'},
  depends: [test_locales, translations],
  suite: 'results',
  timeout: 300,
)
