project('pipsmith', 'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c17', 'warning_level=2', 'buildtype=release'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

app_id = 'io.github.pipsmith.Pipsmith'
prefix = get_option('prefix')
pkgdatadir = prefix / get_option('datadir') / meson.project_name()

m_dep = cc.find_library('m', required: false)
gio_dep = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
cairo_dep = dependency('cairo', version: '>= 1.16', include_type: 'system')
pango_dep = dependency('pangocairo', version: '>= 1.50', include_type: 'system')
png_dep = dependency('libpng', version: '>= 1.6', include_type: 'system')
gtk_dep = dependency('gtk4', version: '>= 4.8', include_type: 'system')
adwaita_dep = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
sourceview_dep = dependency('gtksourceview-5', include_type: 'system')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Pipsmith"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wmissing-declarations',
    '-Wmissing-prototypes',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wswitch-enum',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    # Signal handlers must take arguments that they do not need.
    '-Wno-unused-parameter',
    # Tables leave their rare columns at zero.
    '-Wno-missing-field-initializers',
  ),
  language: 'c',
)

configure_file(
  output: 'config.h',
  configuration: {
    'GETTEXT_PACKAGE': '"@0@"'.format(meson.project_name()),
    'PIP_APP_ID': '"@0@"'.format(app_id),
    'PIP_LOCALEDIR': '"@0@"'.format(prefix / get_option('localedir')),
    'PIP_PKGDATADIR': '"@0@"'.format(pkgdatadir),
    'PIP_VERSION': '"@0@"'.format(meson.project_version()),
  },
)
project_dep = declare_dependency(include_directories: ['.', 'src'], dependencies: m_dep)

subdir('data')
subdir('po')
subdir('src')
if get_option('tests')
  subdir('tests')
endif
