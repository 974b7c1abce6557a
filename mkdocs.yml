site_name: The Hollow March Library
docs_dir: content/pages
theme: rulebinder
plugins:
  - rulebinder:
      sources: [content]
      audience: gm
