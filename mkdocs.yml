site_name: playtest
strict: true
use_directory_urls: false
theme:
  name: material
  font: false
  features: [navigation.sections, content.code.copy]
hooks: [tools/reference.py]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
            heading_level: 3
            members_order: source
            separate_signature: true
            show_if_no_docstring: true
            merge_init_into_class: true
            filters: ["!^_"]
markdown_extensions: [pymdownx.superfences, tables]
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
nav:
  - Tutorial: index.md
  - For designers:
      - workbench.md
      - simulation.md
      - analysis.md
      - own-games.md
      - files.md
      - long-runs.md
  - For teachers:
      - teaching.md
      - class-plan.md
  - For regression tests:
      - regression.md
  - The games:
      - play-uchropolis.md
      - jouer-uchropolis.md
      - uchropolis.md
      - play-missions.md
      - jouer-missions.md
      - missions.md
  - Reference:
      - matches.md
      - metrics.md
      - parameters.md
      - api.md
      - measurements.md
      - development.md
