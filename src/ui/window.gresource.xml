<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/pipsmith/Pipsmith">
    <file>charts/annotation-form.ui</file>
    <file>charts/bands-popover.ui</file>
    <file>charts/chart-controls.ui</file>
    <file>charts/chart-page.ui</file>
    <file>charts/chart-tabs.ui</file>
    <file>charts/chart-view.ui</file>
    <file>charts/compare-popover.ui</file>
    <file>charts/condition-popover.ui</file>
    <file>charts/extras-popover.ui</file>
    <file>charts/result-picker.ui</file>
    <file>charts/statistics-controls.ui</file>
    <file>charts/status-banner.ui</file>
    <file>sidebar/add-popover.ui</file>
    <file>sidebar/knob-editor.ui</file>
    <file>sidebar/knob-row.ui</file>
    <file>sidebar/roll-card.ui</file>
    <file>sidebar/shelf-list.ui</file>
    <file>sidebar/sidebar.ui</file>
    <file>widgets/prompt.ui</file>
    <file>window.css</file>
    <file>window.ui</file>
  </gresource>
</gresources>
