executable('bench-cancel', 'bench-cancel.c', dependencies: evaluate_dep)
executable('bench-chart', 'bench-chart.c', dependencies: results_dep)
executable('bench-window', 'bench-window.c', dependencies: ui_dep)
