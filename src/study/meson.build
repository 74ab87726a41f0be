study_deps = [mechanics_dep, chart_dep]

# The whole dependencies would put a second copy of their objects into this library.
study_headers = []
foreach dep : study_deps
  study_headers += dep.partial_dependency(compile_args: true, includes: true)
endforeach

study_lib = static_library('pip-study',
  'bands.c',
  'chart-names.c',
  'chart-query.c',
  'chart.c',
  'convert.c',
  'document.c',
  'draft.c',
  'edit-bands.c',
  'edit-charts.c',
  'edit-knobs.c',
  'edit-rolls.c',
  'edit-roster.c',
  'edit-steps.c',
  'file-lines.c',
  'file-read.c',
  'file-write.c',
  'file.c',
  'follow-results.c',
  'group.c',
  'history.c',
  'inquiry.c',
  'knob.c',
  'link.c',
  'measure.c',
  'merge.c',
  'part.c',
  'query.c',
  'roll.c',
  'steps-file.c',
  'roster-file.c',
  'roster-paste.c',
  'roster.c',
  'shared-knobs.c',
  'study.c',
  'suggest.c',
  'tables/fit.c',
  'tables/lines.c',
  'tables/random-table.c',
  'tables/range.c',
  'tables/read-ranges.c',
  'tables/read-shares.c',
  'tables/settle.c',
  'tables/table-chart.c',
  'translate.c',
  'value.c',
  'vary.c',
  dependencies: study_headers,
)

study_dep = declare_dependency(link_whole: study_lib, dependencies: study_deps)
