# Publishes the pocket edition to GitHub Pages. In the repository's settings, choose Pages, Source, GitHub Actions.
name: Pocket edition

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v4
        with:
          node-version: "22"
      - name: Build, with any club/charts.json and club/missions/*.json
        run: |
          shopt -s nullglob
          own=()
          if [ -f club/charts.json ]; then own+=(--charts club/charts.json); fi
          for mission in club/missions/*.json; do own+=(--missions "$mission"); done
          scripts/pocket "$RUNNER_TEMP/site" "${own[@]}"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/site
      - id: deploy
        uses: actions/deploy-pages@v4
