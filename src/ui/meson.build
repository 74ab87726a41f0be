subdir('app')
subdir('dialogs')
subdir('editors')
subdir('play')

window_sources = files(
  'charts/annotation-form.c',
  'charts/annotation-list.c',
  'charts/bands-popover.c',
  'charts/chart-annotator.c',
  'charts/chart-controls.c',
  'charts/chart-page.c',
  'charts/chart-picture.c',
  'charts/chart-tabs.c',
  'charts/chart-view.c',
  'charts/clause-row.c',
  'charts/compare-popover.c',
  'charts/condition-button.c',
  'charts/condition-popover.c',
  'charts/extras-popover.c',
  'charts/grid-view.c',
  'charts/look-edits.c',
  'charts/number-bindings.c',
  'charts/numbers-popover.c',
  'charts/readout-card.c',
  'charts/result-picker.c',
  'charts/spread-chooser.c',
  'charts/statistics-controls.c',
  'charts/statistics-view.c',
  'charts/status-banner.c',
  'charts/table-view.c',
  'charts/threshold-field.c',
  'chart-updater.c',
  'grids/edit-grid.c',
  'grids/faces-button.c',
  'grids/faces-popover.c',
  'grids/faces-source.c',
  'grids/grid-cell.c',
  'grids/grid-line.c',
  'grids/grid-paste.c',
  'grids/roster-popover.c',
  'sidebar/add-popover.c',
  'sidebar/field-form.c',
  'sidebar/field-row.c',
  'sidebar/knob-editor.c',
  'sidebar/knob-row.c',
  'sidebar/knob-words.c',
  'sidebar/number-field.c',
  'sidebar/table-editor.c',
  'sidebar/program-form.c',
  'sidebar/roll-card.c',
  'sidebar/roster-menu.c',
  'sidebar/shared-card.c',
  'sidebar/shelf-list.c',
  'sidebar/sidebar.c',
  'sidebar/vary-menu.c',
  'widgets/captioned-label.c',
  'steps/blank-popover.c',
  'steps/step-list.c',
  'steps/step-row.c',
  'steps/steps-panel.c',
  'steps/token-widget.c',
  'widgets/chooser.c',
  'widgets/form-row.c',
  'widgets/prompt.c',
  'widgets/screen-scale.c',
  'widgets/shown-text.c',
  'widgets/text-grid-columns.c',
  'widgets/text-grid-cursor.c',
  'widgets/text-grid.c',
  'widgets/stepper.c',
  'widgets/swatch.c',
  'widgets/util.c',
  'widgets/wrap-box.c',
  'window.c',
  'workspace.c',
)
window_resources = gnome.compile_resources('window-resources', 'window.gresource.xml',
  c_name: 'pip_window',
)

ui_deps = [results_dep, watch_dep, gtk_dep, adwaita_dep, sourceview_dep]

# The whole dependencies would put a second copy of their objects into this library.
ui_headers = []
foreach dep : ui_deps
  ui_headers += dep.partial_dependency(compile_args: true, includes: true)
endforeach

ui_lib = static_library('pip-ui',
  app_sources,
  dialog_sources,
  editor_sources,
  play_sources,
  window_resources,
  window_sources,
  dependencies: ui_headers,
)

ui_dep = declare_dependency(link_whole: ui_lib, dependencies: ui_deps)

app_exe = executable('pipsmith', app_main, icon_resources, dependencies: ui_dep, install: true)
