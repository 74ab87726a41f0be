foreach name, dependency : {'formula': evaluate_dep, 'steps': mechanics_dep, 'study': results_dep}
  executable('fuzz-' + name, 'fuzz-@0@.c'.format(name),
    dependencies: dependency,
    link_args: '-fsanitize=fuzzer',
  )
endforeach
