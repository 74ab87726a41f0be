base_lib = static_library('pip-base',
  'number-text.c',
  'pasted-rows.c',
  'portal.c',
  dependencies: [project_dep, gio_dep],
)
base_dep = declare_dependency(link_with: base_lib, dependencies: [project_dep, gio_dep])
