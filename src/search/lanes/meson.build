library_sources += files('boxed.c', 'plan.c', 'routine.c', 'tiers.c')

builds = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  builds += {
    'avx2': ['-mavx2'],
    'avx512': ['-mavx512bw', '-mavx512dq', '-mavx512vl', '-mprefer-vector-width=512'],
  }
endif

foreach build, flags : builds
  foreach bits : ['16', '32', '64']
    library_parts += static_library(
      'lanes-@0@-@1@'.format(build, bits),
      files('bitvectors.c', 'integers.c', 'lists.c', 'packed.c'),
      c_args: flags + [
        '-DSUNDER_BUILD=' + build,
        '-DSUNDER_BITS=' + bits,
        '-fopenmp-simd',
        '-fno-trapping-math',
      ],
      include_directories: includes,
    )
  endforeach
endforeach
