- id: rulebinder-lint
  name: rulebinder lint
  description: Lint the whole world whenever a book, its settings or its scenes change.
  entry: rulebinder lint
  language: python
  pass_filenames: false # rules compare entries across files
  files: (?i)\.(md|markdown|txt|text|ya?ml)$
