languages: {}
