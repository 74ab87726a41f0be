mechanics_deps = [evaluate_dep, anydice_dep]

mechanics_lib = static_library('pip-mechanics',
  'attack.c',
  'check.c',
  'compute.c',
  'formula.c',
  'inputs.c',
  'mechanic.c',
  'named-dist.c',
  'number.c',
  'opposed.c',
  'outputs.c',
  'pool.c',
  'program.c',
  'script.c',
  'settings-knobs.c',
  'settings.c',
  'steps.c',
  'total.c',
  'volley.c',
  'whole.c',
  'words.c',
  'writer.c',
  dependencies: evaluate_dep.partial_dependency(compile_args: true, includes: true),
)

mechanics_dep = declare_dependency(link_whole: mechanics_lib, dependencies: mechanics_deps)
