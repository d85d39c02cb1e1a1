build_limits: {time: 2s, memory: 192MiB, files: 16MiB}
