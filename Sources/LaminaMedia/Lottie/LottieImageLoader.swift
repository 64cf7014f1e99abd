internal import FoundationEssentials
import LaminaGraphics
import LaminaLottie
import LaminaSystem

/// Loads a Lottie file's images from data URLs, from its archive or from within its folder, and from nowhere else.
final class LottieImageLoader {
    /// The files that were looked for on disk, each with its stamp, or nil if it was missing.
    private(set) var files: [String: FileStamp?] = [:]
    private let path: String
    private let archive: DotLottieArchive?
    private var cache: [String: Result<Picture, FileFailure>] = [:]
    private var totalPixels: Double = 0

    init(path: String, archive: DotLottieArchive?) {
        self.path = path
        self.archive = archive
    }

    /// Returns the image, or the reason why it must be skipped. Throws only if the whole file must be rejected.
    func picture(named name: String, inFolder folder: String) throws(FileFailure) -> Result<Picture, FileFailure> {
        if let cached = cache[folder + name] { return cached }
        let entry = name.split(separator: "/").last ?? ""
        let packed = try archive?.contents(ofFirstOf: ["i/\(entry)", "images/\(entry)"])
        let result = Result { () throws(FileFailure) in
            let contents = if let packed { packed } else { try bytes(named: name, inFolder: folder) }
            return try ImageDecoder.decode(contents, from: "")
        }
        if case .success(let picture) = result { totalPixels += picture.size.x * picture.size.y }
        guard totalPixels <= Double(LottieLimits.maxImagePixels) else {
            throw FileFailure(
                "has images of more than the limit of \(LottieLimits.maxImagePixels.grouped) pixels in all")
        }
        cache[folder + name] = result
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
        let baseFolder = Files.resolved(Files.folder(of: path)) ?? Files.folder(of: path)
        let basePrefix = baseFolder.hasSuffix("/") ? baseFolder : baseFolder + "/"
        let requestedPath = basePrefix + folder + (folder.isEmpty || folder.hasSuffix("/") ? "" : "/") + name
        guard let file = Files.resolved(requestedPath) else {
            if !requestedPath.contains("..") { files[requestedPath] = .some(nil) }
            throw FileFailure("is missing")
        }
        guard file.hasPrefix(basePrefix), Files.isRegularFile(file) else {
            throw FileFailure("lies outside the file's folder")
        }
        files[file] = .some(FileStamp(file))
        return try Files.read(file, limit: LottieLimits.maxBytes)
    }
}
