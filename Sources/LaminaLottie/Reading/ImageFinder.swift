internal import FoundationEssentials
import LaminaGraphics
import LaminaSystem

/// Finds a file's images: in the file itself, in its archive, or in its own folder, and nowhere else.
final class ImageFinder {
    private(set) var files: [String: FileStamp?] = [:]
    private let path: String
    private let archive: Archive?
    private let decode: ([UInt8]) throws(FileFailure) -> Picture
    private var found: [String: Result<Picture, FileFailure>] = [:]
    private var pixels: Double = 0

    init(path: String, archive: Archive?, decode: @escaping ([UInt8]) throws(FileFailure) -> Picture) {
        self.path = path
        self.archive = archive
        self.decode = decode
    }

    /// A failure is why this image is left out. It throws if the whole file has to be refused.
    func picture(named name: String, inFolder folder: String) throws(FileFailure) -> Result<Picture, FileFailure> {
        if let known = found[folder + name] { return known }
        let entry = name.split(separator: "/").last ?? ""
        let packed = try archive?.contents(ofFirstOf: ["i/\(entry)", "images/\(entry)"])
        let result = Result { () throws(FileFailure) in
            if let packed { try decode(packed) } else { try decode(bytes(named: name, inFolder: folder)) }
        }
        if case .success(let picture) = result { pixels += picture.size.x * picture.size.y }
        guard pixels <= Double(LottieLimits.pixels) else {
            throw FileFailure("has images of more than the limit of \(LottieLimits.pixels.grouped) pixels in all")
        }
        found[folder + name] = result
        return result
    }

    private func bytes(named name: String, inFolder folder: String) throws(FileFailure) -> [UInt8] {
        if name.hasPrefix("data:") {
            let encoded = Data(name.utf8.drop { $0 != UInt8(ascii: ",") }.dropFirst())
            guard let data = Data(base64Encoded: encoded, options: .ignoreUnknownCharacters) else {
                throw FileFailure("is damaged")
            }
            return Array(data)
        }
        guard !(folder + name).contains("://") else { throw FileFailure("is on the network") }
        guard archive == nil else { throw FileFailure("is not in the archive") }
        let home = Files.resolved(Files.folder(of: path)) ?? Files.folder(of: path)
        let inside = home.hasSuffix("/") ? home : home + "/"
        let wanted = inside + folder + (folder.isEmpty || folder.hasSuffix("/") ? "" : "/") + name
        guard let file = Files.resolved(wanted) else {
            if !wanted.contains("..") { files[wanted] = .some(nil) }
            throw FileFailure("is missing")
        }
        guard file.hasPrefix(inside), Files.isPlainFile(file) else {
            throw FileFailure("lies outside the file's folder")
        }
        files[file] = .some(FileStamp(file))
        return try Files.read(file, limit: LottieLimits.bytes)
    }
}
