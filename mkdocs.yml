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
  - Glossary: glossary.md
  - For designers:
      - designers/workbench.md
      - designers/changing-rules.md
      - designers/curves.md
      - designers/journal.md
      - designers/editing.md
      - designers/simulation.md
      - designers/bots.md
      - designers/learning.md
      - designers/questions.md
      - designers/report.md
      - designers/appraise.md
      - designers/prices.md
      - designers/balance.md
      - designers/heat-maps.md
      - designers/matchups.md
      - designers/compare.md
      - designers/sweep.md
      - designers/sensitivity.md
      - designers/tune.md
      - designers/restrict.md
      - designers/tournaments.md
      - designers/forecast.md
      - designers/long-runs.md
      - designers/clusters.md
  - Your own game:
      - own-game/rules.md
      - "One page for authors": own-game/pieces.md
      - own-game/parameters.md
      - own-game/optional-methods.md
      - own-game/recording.md
      - own-game/content.md
      - own-game/files.md
      - own-game/untidy-files.md
      - own-game/zones.md
      - own-game/turns.md
      - own-game/resources.md
      - own-game/boards.md
      - own-game/secrets.md
      - own-game/teams.md
      - own-game/table.md
      - own-game/views.md
      - own-game/bots.md
      - own-game/house-rules.md
      - own-game/check.md
      - own-game/regression.md
      - own-game/workbench-tests.md
      - own-game/new-project.md
  - With people:
      - people/share.md
      - people/print.md
      - people/plays.md
      - people/review.md
  - For teachers:
      - teachers/lessons.md
      - teachers/serving.md
      - teachers/class-plan.md
      - teachers/own-lessons.md
      - teachers/slides.md
      - teachers/french.md
  - The games:
      - games/play-uchropolis.md
      - games/jouer-uchropolis.md
      - games/uchropolis.md
      - games/play-missions.md
      - games/jouer-missions.md
      - games/missions.md
      - games/foundry.md
      - games/envoy.md
      - games/caravan.md
      - games/wildfire.md
      - games/meadow.md
      - games/whist.md
  - Reference:
      - reference/games.md
      - reference/matches.md
      - reference/dice.md
      - reference/chance.md
      - reference/metrics.md
      - reference/intervals.md
      - reference/methods.md
      - reference/formats.md
      - reference/parameters.md
      - api.md
  - For developers:
      - development.md
      - measurements.md
