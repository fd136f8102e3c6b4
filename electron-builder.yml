appId: org.tallylab.app
productName: Tallylab
artifactName: Tallylab-${version}-${os}-${arch}.${ext}
publish: null

directories:
  output: release
  buildResources: packaging

# Everything is bundled, so the archive holds no node_modules.
files:
  - LICENSE
  - dist/**
  - '!dist/cli.cjs'
  - '!dist/types/**'
npmRebuild: false
electronLanguages: [en, en-US]

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  # Flipping a fuse breaks the signature that Apple silicon needs even on an unsigned app.
  resetAdHocDarwinSignature: true

fileAssociations:
  - ext: tallylab
    name: Tallylab experiment
    description: Tallylab experiment
    mimeType: application/x-tallylab
    role: Editor

linux:
  target: [deb, AppImage, tar.gz]
  # `tallylab` is the command line's name.
  executableName: tallylab-desktop
  # A desktop finds the window's icon through the entry that `desktopName` in package.json names.
  syncDesktopName: true
  category: Development
  maintainer: The Tallylab authors

mac:
  target: dmg
  category: public.app-category.developer-tools
  identity: null

win:
  target: nsis

nsis:
  oneClick: false
  # File associations need an install for all users.
  perMachine: true
  allowToChangeInstallationDirectory: true
