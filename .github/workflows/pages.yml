name: Publish the site
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read
  pages: write
  id-token: write
concurrency: pages
jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: pipx install "cmake>=4.4"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/microcade
          key: tools-${{ hashFiles('wasm/toolchain/tools.ts') }}
      - id: pages
        uses: actions/configure-pages@v5
      - run: npm run build -- cli site
        env:
          MICROCADE_PUBLIC_URL: ${{ steps.pages.outputs.base_url }}/
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site
      - id: deployment
        uses: actions/deploy-pages@v4
