library_sources += files('forward.c', 'identities.c', 'list_screens.c', 'plan.c', 'residual.c', 'routine.c', 'screens.c', 'string_screens.c', 'tiers.c')
packed_sources = files('bitvectors.c', 'forward_kernels.c', 'integers.c', 'lists.c', 'packed.c')
boxed_sources = files('boxed.c', 'calls.c', 'lambdas.c', 'string_hash.c')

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
      bits == '64' ? packed_sources + boxed_sources : packed_sources,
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
