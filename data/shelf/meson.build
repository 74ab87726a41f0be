# The window has them built in; the installed files are for the command line.
shelf_resources = gnome.compile_resources('shelf-resources', 'shelf.gresource.xml',
  c_name: 'pip_shelf',
)

install_subdir('.',
  install_dir: pkgdatadir / 'shelf',
  exclude_files: ['meson.build', 'shelf.gresource.xml'],
  strip_directory: true,
)
