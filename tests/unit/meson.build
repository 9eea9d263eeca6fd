# Each folder is one GLib test program, whose meson.build sets `test_sources`.
fs = import('fs')
foreach part : ['common', 'engine', 'normandy', 'free', 'marne', 'west1914', 'marlborough',
                'stprivat', 'staff', 'orders', 'report', 'map', 'mail', 'settings', 'transport',
                'store', 'campaign', 'plans', 'properties']
  if fs.exists(part / 'meson.build')
    subdir(part)
    test(part, executable('test-' + part, test_sources, dependencies: core),
      env: {'G_TEST_SRCDIR': meson.project_source_root() / 'tests'},
      protocol: 'tap', timeout: 2400)
  endif
endforeach
