"""An event folder and its YAML files, read into checked, typed values."""
