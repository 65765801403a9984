packages:
  - packages/*

# packages/peers installs the optional peers, and packages/build what a build needs. These patterns show them to the root.
autoInstallPeers: false
publicHoistPattern:
  - "@mermaid-js/mermaid-cli"
  - "@opentelemetry/api"
  - "@temporalio/*"
  - "@types/node"
  - pg
  - puppeteer
  - zod

allowBuilds:
  "@swc/core": false
  esbuild: false
  protobufjs: false
  puppeteer: false
