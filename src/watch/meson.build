watch_lib = static_library('pip-watch',
  'glance-text.c',
  'glance.c',
  'line-map.c',
  'probe.c',
  'recorder.c',
  'replay.c',
  'shown-hand.c',
  dependencies: mechanics_dep.partial_dependency(compile_args: true, includes: true),
)
watch_dep = declare_dependency(link_whole: watch_lib, dependencies: mechanics_dep)
