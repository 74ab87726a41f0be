chart_samples = static_library('chart-samples', 'samples.c', dependencies: chart_dep.partial_dependency(compile_args: true, includes: true))

# The tests read the PNGs back with it.
pixbuf_dep = dependency('gdk-pixbuf-2.0', include_type: 'system')

foreach name : ['annotations', 'export', 'fit', 'folio', 'format', 'grid', 'ink', 'layout', 'render', 'settings', 'svg', 'table', 'write']
  test('chart-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      link_with: chart_samples,
      dependencies: [chart_dep, pixbuf_dep],
    ),
    env: test_env,
    depends: test_locales,
    suite: 'chart',
    timeout: 300,
  )
endforeach

# A part that calls into a later one fails to link here.
foreach part, dep : chart_part_deps
  executable('link-' + part, 'link-only.c', dependencies: dep)
endforeach
