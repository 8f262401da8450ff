# `npm run package` stages the npm package in dist/stage, and builds this system's app from that.
appId: app.glance.companion
productName: Glance
directories:
  app: dist/stage
  output: dist
  buildResources: resources
# The image worker and the windowless app run on plain Node, which cannot read an archive.
asar: false
# better-sqlite3 and sharp are prebuilt for N-API.
npmRebuild: false
publish: null

mac:
  category: public.app-category.developer-tools
  target: dmg
  # Signed ad hoc, because macOS shows no notification from an unsigned app. Such a signature has
  # no team, so a hardened runtime would refuse Electron's own frameworks.
  identity: '-'
  hardenedRuntime: false
linux:
  category: Development
  executableName: glance-app
  target: tar.gz
win:
  target: nsis
