evaluate_lib = static_library('pip-evaluate',
  'bound-dice.c',
  'bound-facts.c',
  'bound-formula.c',
  'formula.c',
  'handful.c',
  'let-rows.c',
  'let.c',
  'memo.c',
  'prove.c',
  'term.c',
  dependencies: steps_dep.partial_dependency(compile_args: true, includes: true),
)
evaluate_dep = declare_dependency(link_whole: evaluate_lib, dependencies: steps_dep)
