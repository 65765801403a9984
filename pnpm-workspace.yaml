packages:
  - packages/*

# packages/peers installs the optional peers, and packages/build what a build needs. These patterns show them to the root.
autoInstallPeers: false
publicHoistPattern:
  - "@mermaid-js/mermaid-cli"
  - "@opentelemetry/api"
  - "@temporalio/*"
  - "@tesseract.js-data/*"
  - "@types/node"
  - node-llama-cpp
  - pg
  - puppeteer
  - tesseract.js
  - zod

# The GPU binaries of node-llama-cpp are 600 MB, and its binary for the processor is 30.
ignoredOptionalDependencies:
  - "@node-llama-cpp/*-cuda"
  - "@node-llama-cpp/*-cuda-ext"
  - "@node-llama-cpp/*-vulkan"

allowBuilds:
  "@photostructure/sqlite": false
  "@swc/core": false
  esbuild: false
  node-llama-cpp: false
  protobufjs: false
  puppeteer: false
  tesseract.js: false
