# Each part may use those before it. The layer as a whole is chart_dep.
chart_parts = {
  'data': [
    'data/annotation.c',
    'data/error.c',
    'data/folio.c',
    'data/look-text.c',
    'data/look-traits.c',
    'data/look.c',
    'data/page.c',
    'data/plot.c',
    'data/setting.c',
  ],
  'text': [
    'text/anchor.c',
    'text/csv-size.c',
    'text/csv.c',
    'text/describe.c',
    'text/format.c',
    'text/numerals.c',
    'text/shading.c',
    'text/table-text.c',
    'text/table-words.c',
    'text/table.c',
    'text/view.c',
  ],
  'layout': [
    'layout/label-grey.c',
    'layout/label-live.c',
    'layout/label.c',
    'layout/layout-annotations.c',
    'layout/layout-callouts.c',
    'layout/layout-ends.c',
    'layout/layout-geometry.c',
    'layout/layout-grid.c',
    'layout/layout-legend.c',
    'layout/layout-marks.c',
    'layout/layout-values.c',
    'layout/layout.c',
    'layout/markup.c',
    'layout/obstacles.c',
    'layout/pens.c',
    'layout/sheet.c',
    'layout/theme.c',
    'layout/x-axis.c',
    'layout/y-axis.c',
  ],
  'render': [
    'render/paint.c',
    'render/render-annotations.c',
    'render/render-bars.c',
    'render/render-data.c',
    'render/render-lines.c',
    'render/render.c',
    'render/tracer.c',
    'render/typeset-block.c',
    'render/typeset-columns.c',
    'render/typeset-draw.c',
    'render/typeset-split.c',
    'render/typeset.c',
  ],
  'export': [
    'export/access.c',
    'export/export.c',
    'export/figure.c',
    'export/folio-export.c',
    'export/folio-layout.c',
    'export/folio-rows.c',
    'export/pdf.c',
    'export/png-writer.c',
    'export/surface.c',
    'export/svg.c',
    'export/write.c',
  ],
}
chart_libraries = {'layout': [cairo_dep, pango_dep], 'export': [png_dep]}

chart_dep = base_dep
chart_part_deps = {}
foreach part, sources : chart_parts
  uses = [chart_dep, chart_libraries.get(part, [])]
  headers = declare_dependency(dependencies: uses).partial_dependency(compile_args: true, includes: true)
  chart_dep = declare_dependency(
    link_whole: static_library('pip-chart-' + part, sources, dependencies: headers),
    dependencies: uses,
  )
  chart_part_deps += {part: chart_dep}
endforeach
