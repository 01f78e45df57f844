library_sources += files('guidance.c', 'learner.c', 'model.c', 'placement.c', 'shipped.c')

models = meson.project_source_root() / 'configs/models'
shipped = configuration_data()
shipped.set_quoted('SUNDER_MODEL_FOLDER', models)
each = []
digests = []
foreach name : ['deepcoder', 'dreamcoder', 'list', 'strings']
  each += 'DO(@0@)'.format(name)
  digests += import('fs').hash(models / name + '.safetensors', 'md5')
  # So that Meson runs again when the model changes.
  configure_file(input: models / name + '.safetensors', output: name + '.watched', copy: true)
endforeach
shipped.set('SUNDER_EACH_SHIPPED_MODEL(DO)', ' '.join(each))
# Neither Ninja nor ccache sees what the assembler includes.
shipped.set_quoted('SUNDER_MODEL_DIGESTS', ' '.join(digests))
configure_file(output: 'shipped_models.h', configuration: shipped)

subdir('data')
subdir('proposals')
subdir('rules')
subdir('sketch')
subdir('steps')
subdir('train')
