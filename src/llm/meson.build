# Only its header is needed here: the library is loaded when an endpoint is first named.
curl = dependency('libcurl', version: '>=7.66', include_type: 'system').partial_dependency(
  compile_args: true,
)

library_parts += static_library(
  'llm',
  files('chat.c', 'curl.c', 'endpoint.c', 'http.c', 'prompt.c', 'reply.c'),
  include_directories: includes,
  dependencies: [library_dependencies, curl],
)
