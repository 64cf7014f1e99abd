extension Array where Element: AnyObject {
    /// Visits each without counting a reference to it, which would cost more than many a visit.
    @inline(__always) package func forEachBorrowed(_ body: (Element) -> Void) {
        withUnsafeBytes { bytes in
            for element in bytes.assumingMemoryBound(to: Unmanaged<Element>.self) {
                element._withUnsafeGuaranteedRef(body)
            }
        }
    }
}
