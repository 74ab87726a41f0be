play_sources = files(
  'hand-view.c',
  'roll-controls.c',
  'sparkline.c',
  'step-aside.c',
  'step-watch.c',
)
