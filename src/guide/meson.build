library_sources += files('instance.c')

foreach part : ['data', 'rules', 'steps', 'train']
  if import('fs').exists(part / 'meson.build')
    subdir(part)
  endif
endforeach
