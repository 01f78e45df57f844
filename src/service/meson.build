service_sources = files(
  'channel.c',
  'client.c',
  'connection.c',
  'loop.c',
  'policy.c',
  'reply.c',
  'request.c',
  'service.c',
  'socket.c',
)
