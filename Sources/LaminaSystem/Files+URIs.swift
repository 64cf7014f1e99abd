internal import FoundationEssentials

extension Files {
    /// Nil unless it names a file.
    package static func path(ofURI uri: String) -> String? {
        guard let url = URL(string: uri), url.isFileURL else { return nil }
        let path = url.path(percentEncoded: false)
        return path.hasPrefix("/") && !path.utf8.contains(0) ? path : nil
    }

    package static func uri(ofPath path: String) -> String { URL(filePath: path).absoluteString }
}
