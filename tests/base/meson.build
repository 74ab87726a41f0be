foreach name : ['number-text', 'pasted-rows']
  test(name,
    executable('test-' + name, 'test-' + name + '.c', link_whole: base_lib, dependencies: base_dep),
    env: test_env,
    depends: test_locales,
    suite: 'base',
  )
endforeach
