subdir('bucket')
