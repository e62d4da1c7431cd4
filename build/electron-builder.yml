appId: app.anchorfold.desktop
productName: Anchorfold
copyright: The Anchorfold authors
artifactName: ${name}-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: build
icon: build/icon.svg
publish: null
extraMetadata:
  productName: Anchorfold
  desktopName: anchorfold.desktop

# better-sqlite3 comes prebuilt for Node-API, which Electron shares with Node.
npmRebuild: false
files:
  - dist/{main,preload,worker}.cjs
  - dist/renderer
  - dist/THIRD-PARTY.txt
  - LICENSE
  - "!node_modules/**"
  - node_modules/better-sqlite3/{package.json,LICENSE,lib/**}
  # The platform macro names the machine that builds, which need not be the one that it builds for.
  - node_modules/better-sqlite3/prebuilds/{darwin,linux,win32}-*.node
# The worker loads SQLite too, and looks for it beside itself.
asarUnpack:
  - dist/worker.cjs
  - node_modules/better-sqlite3/**

electronFuses:
  runAsNode: false
  # The app sets no cookies, and encrypting them would ask for the keychain on macOS.
  enableCookieEncryption: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # Flipping a fuse breaks the signature, without which Apple silicon runs nothing.
  resetAdHocDarwinSignature: true

mac:
  category: public.app-category.finance
  identity: "-"
  target:
    - target: dmg
      arch: [arm64, x64]
win:
  target: nsis
linux:
  category: Office;Finance
  maintainer: The Anchorfold authors
  syncDesktopName: true
  # No AppImage: its launcher turns Chromium's sandbox off where it cannot be set up.
  target: [deb, tar.gz]
