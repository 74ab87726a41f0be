test_studies = executable('test-studies', 'test-studies.c', dependencies: study_dep)

foreach release : ['0.1.0']
  folder = meson.current_source_dir() / release
  test('studies-' + release, test_studies, args: folder, env: test_env, suite: 'releases')
  test('commands-' + release, find_program('python3'),
    args: [files('transcript.py'), 'check', cli_exe, folder],
    env: test_env,
    suite: 'releases',
    timeout: 300,
  )
endforeach
