packages:
  - packages/*

# packages/peers installs the optional peers; these patterns make them visible to the root's dist/.
autoInstallPeers: false
publicHoistPattern:
  - "@mermaid-js/mermaid-cli"
  - "@opentelemetry/api"
  - "@temporalio/*"
  - pg
  - puppeteer

allowBuilds:
  "@swc/core": false
  esbuild: false
  protobufjs: false
  puppeteer: false
