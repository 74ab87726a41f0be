<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/pipsmith/Pipsmith/editors">
    <file>anydice.lang</file>
    <file>formula-entry.ui</file>
    <file>program-editor.ui</file>
  </gresource>
</gresources>
