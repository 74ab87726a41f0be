programs = {
  'conversion': ['../notation/random-formula.c'],
  'enumeration': ['table-attack.c', 'table-rolls.c'],
  'script-slips': [],
  'settings': [],
  'words': [],
}

foreach name, sources : programs
  exe = executable('test-' + name, 'test-@0@.c'.format(name), 'support.c', sources,
    dependencies: mechanics_dep,
  )
  test(name, exe, env: test_env, suite: 'mechanics', timeout: 300)
endforeach
