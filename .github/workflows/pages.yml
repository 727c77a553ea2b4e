# Publishes the site. Once, in the repository's settings, choose Pages > Source > GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/cache@v4
        with:
          path: ~/.cache/saikoro
          key: tools-${{ hashFiles('Cargo.lock', 'crates/xtask/src/tools/**') }}
          restore-keys: tools-
      - run: rustup update stable && rustup default stable
      - id: pages
        uses: actions/configure-pages@v5
      - run: cargo xtask build
        env:
          SAIKORO_SITE_URL: ${{ steps.pages.outputs.base_url }}/
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist
      - id: deploy
        uses: actions/deploy-pages@v4
