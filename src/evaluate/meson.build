evaluate_lib = static_library('pip-evaluate',
  'formula.c',
  'let-rows.c',
  'let.c',
  'memo.c',
  'term.c',
  'trend.c',
  dependencies: steps_dep.partial_dependency(compile_args: true, includes: true),
)
evaluate_dep = declare_dependency(link_whole: evaluate_lib, dependencies: steps_dep)
