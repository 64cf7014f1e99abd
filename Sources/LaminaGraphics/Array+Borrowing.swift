extension Array where Element: AnyObject {
    /// Calls `body` on each element without retaining it. Reference counting would often cost more than `body` itself.
    @inline(__always) package func forEachBorrowed(_ body: (Element) -> Void) {
        withUnsafeBytes { bytes in
            for element in bytes.assumingMemoryBound(to: Unmanaged<Element>.self) {
                element._withUnsafeGuaranteedRef(body)
            }
        }
    }
}
