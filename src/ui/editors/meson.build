editor_sources = [
  files(
    'colouring.c',
    'formula-entry.c',
    'languages.c',
    'program-editor.c',
    'program-window.c',
    'remark-list.c',
  ),
  gnome.compile_resources('editors-resources', 'editors.gresource.xml', c_name: 'pip_editors'),
]
