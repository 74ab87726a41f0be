app_sources = files(
  'application.c',
  'default-style.c',
  'document-watch.c',
  'recent-files.c',
  'saving.c',
  'settings.c',
  'shortcuts.c',
  'window-actions.c',
)
app_main = files('main.c')
