datadir = get_option('datadir')

# The full path, because the prefix need not be on the desktop's PATH.
program = prefix / get_option('bindir') / meson.project_name()
desktop_file = i18n.merge_file(
  input: configure_file(
    input: app_id + '.desktop.in.in',
    output: '@BASENAME@',
    configuration: {'program': program.contains(' ') ? '"@0@"'.format(program) : program},
  ),
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)

metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)

mime_file = i18n.merge_file(
  input: app_id + '.mime.xml.in',
  output: app_id + '.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'mime' / 'packages',
)

install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0' / 'schemas')

# For the tests, and for running the window from the build folder.
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')
schema_build_dir = meson.current_build_dir()

install_man('man/pipsmith.1', 'man/pipsmith-cli.1')

subdir('examples')
subdir('icons')
subdir('shelf')

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
