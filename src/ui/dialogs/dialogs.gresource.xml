<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/pipsmith/Pipsmith/dialogs">
    <file>export-all-dialog.ui</file>
    <file>export-dialog.ui</file>
    <file>export-preview.ui</file>
    <file>find-dialog.ui</file>
    <file>folio-dialog.ui</file>
    <file>gallery-dialog.ui</file>
    <file>reference-dialog.ui</file>
    <file>style.css</file>
    <file>table-dialog.ui</file>
  </gresource>
</gresources>
