site_name: Rulebinder
docs_dir: content/pages
theme: rulebinder
plugins:
  - rulebinder:
      sources: [content]
      audience: gm
