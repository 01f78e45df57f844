foreach name, product : {
  'man': ['sunder.1', get_option('mandir') / 'man1'],
  'completion': ['sunder', get_option('datadir') / 'bash-completion/completions'],
}
  writer = executable(
    'write-' + name,
    name + '.c',
    c_args: '-DSUNDER_DSL_NAMES="@0@"'.format(' '.join(dsl_names)),
    dependencies: commands_dependency,
  )
  custom_target(
    name,
    command: writer,
    capture: true,
    output: product[0],
    install: true,
    install_dir: product[1],
  )
endforeach
