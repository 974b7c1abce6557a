site_name: __TITLE__
theme: rulebinder
docs_dir: content/pages
plugins:
  - rulebinder:
      sources: [content]
      audience: player # the published site leaves out everything marked secret
