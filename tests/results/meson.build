results_support = static_library('results-support', 'support.c',
  dependencies: results_dep.partial_dependency(compile_args: true, includes: true),
)

foreach name : ['annotations', 'arrangements', 'conversion', 'bands', 'distributions', 'examples', 'finished-charts', 'grids', 'problems', 'questions', 'report', 'roster', 'series-keys', 'solver', 'sweeps']
  exe = executable('test-' + name, 'test-' + name + '.c',
    link_with: results_support,
    dependencies: results_dep,
  )
  test('results-' + name, exe, env: test_env, suite: 'results', timeout: 300)
endforeach
