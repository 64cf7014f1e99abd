import LaminaGraphics
import LaminaModel

extension Scene {
    /// Writes all that running the scene needs, but for its media.
    package func write(to archive: ArchiveWriter) {
        archive.write(location, size, scale, background)
        archive.write(root, hasScreens, screens, modalFrame)
        archive.write(transitions, transitionsInUse, scripts, readsTime)
        archive.write(readsHover, readsPointer, followsPointer, hoveredNames.sorted())
        archive.write(hasMotion, hasMatchedGeometry)
        archive.write(SceneSettings.Key.allCases.map { settings[$0] })
    }

    package static func read(from archive: ArchiveReader, media: any MediaLibrary) -> Scene {
        var scene = Scene(
            location: archive.read(), size: archive.read(), scale: archive.read(), background: archive.read(),
            root: archive.read(), hasScreens: archive.read(), screens: archive.read(), modalFrame: archive.read(),
            transitions: archive.read(), transitionsInUse: archive.read(), scripts: archive.read(),
            readsTime: archive.read(), readsHover: archive.read(), readsPointer: archive.read(),
            followsPointer: archive.read(), hoveredNames: Set(archive.read() as [String]), hasMotion: archive.read(),
            hasMatchedGeometry: archive.read(), media: media, tokens: [])
        for (key, text) in zip(SceneSettings.Key.allCases, archive.read() as [String]) { scene.settings[key] = text }
        return scene
    }
}

extension Location: Archivable {
    package func write(to archive: ArchiveWriter) { archive.write(file, line, column) }

    package static func read(from archive: ArchiveReader) -> Location {
        Location(file: archive.read(), line: archive.read(), column: archive.read())
    }
}

// A file's text and its folder stay with the author. Its name is kept for errors, and a number stands for the folder.
extension SourceFile: Archivable {
    package func write(to archive: ArchiveWriter) {
        archive.write(shared: self) {
            archive.write(
                String(path.split(separator: "/").last ?? ""), archive.tables.alias(ofFolder: path(of: "")), isBuiltIn)
        }
    }

    package static func read(from archive: ArchiveReader) -> SourceFile {
        archive.readShared {
            SourceFile(
                path: archive.read(), directoryPrefix: archive.read(), utf8: [], isBuiltIn: archive.read(),
                isJSON: false)
        }
    }
}
