test_locales = custom_target('locales',
  output: 'locales',
  command: [find_program('../build-aux/make-locales'), '@OUTPUT@'],
  # Without the definitions, only the tests that need them should fail, not the build.
  build_by_default: import('fs').exists('/usr/share/i18n/locales/de_DE'),
)

test_env = {
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'GSETTINGS_SCHEMA_DIR': schema_build_dir,
  'LANGUAGE': '',
  'LC_ALL': 'C.UTF-8',
  'LOCPATH': test_locales.full_path(),
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.project_source_root() / 'build-aux' / 'lsan.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}

# Drafts and recent files go to scratch folders, never to those of whoever runs the tests.
scratch_home = meson.current_build_dir() / 'home'
window_test_env = test_env + {
  'ADW_DISABLE_PORTAL': '1',
  'GDK_BACKEND': 'x11',
  'GDK_DEBUG': gtk_dep.version().version_compare('< 4.16') ? 'gl-disable' : 'no-portals',
  'GDK_DISABLE': 'gl,vulkan',
  'GSK_RENDERER': 'cairo',
  'GTK_A11Y': 'none',
  'XDG_CACHE_HOME': scratch_home / 'cache',
  'XDG_CONFIG_HOME': scratch_home / 'config',
  'XDG_DATA_HOME': scratch_home / 'data',
  'XDG_STATE_HOME': scratch_home / 'state',
}

subdir('base')
subdir('engine')
subdir('notation')
subdir('steps')
subdir('sentences')
subdir('anydice')
subdir('mechanics')
subdir('watch')
subdir('chart')
subdir('study')
subdir('results')
subdir('cli')
subdir('shelf')
subdir('releases')
subdir('ui')
subdir('dialogs')
subdir('packaging')
subdir('bench')
if get_option('fuzzers')
  subdir('fuzz')
endif
