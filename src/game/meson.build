foreach module : ['sim', 'ai', 'store', 'net', 'view', 'sound', 'ui', 'menu', 'probe']
  subdir(module)
endforeach
